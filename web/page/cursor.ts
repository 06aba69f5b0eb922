// A place in a game with variations.

import type { Game, Line, Ply, Study } from "./rocada/types.ts";

export type Direction = "first" | "previous" | "next" | "last" | "up" | "down";

/** The start, or the position after one of the game's moves. */
interface Place {
  ply?: Ply;
  parent?: Place;
  /** The main move comes first. Two may be the same move, where a variation repeats it. */
  sequels: Place[];
}

export function mainLine(study: Study): string[] {
  return study.line.plies.map((ply) => ply.san);
}

export class Cursor {
  /** The moves from the start. They may go on beyond the game's own. */
  path: string[] = [];
  private current: Study;
  private start: Place = { sequels: [] };
  private readonly places = new Map<number, Place>();
  /** The last place on the path that the game has, and how many moves follow it there. */
  private place = this.start;
  private beyond = 0;
  /** A line that the game does not have, and that stepping forward follows. */
  private detour: string[] = [];

  constructor(study: Study) {
    this.current = study;
    this.load(study, []);
  }

  get study(): Study {
    return this.current;
  }

  get game(): Game {
    return { start: this.current.start, chess960: this.current.chess960, moves: this.path };
  }

  /** The move that led here, if the game has it. */
  get ply(): Ply | undefined {
    return this.beyond ? undefined : this.place.ply;
  }

  /** The move before that one. */
  get previous(): Ply | undefined {
    return this.place.parent?.ply;
  }

  get isAtEnd(): boolean {
    return this.place.sequels.length === 0;
  }

  load(study: Study, path: string[]): void {
    this.current = study;
    this.start = { sequels: [] };
    this.places.clear();
    this.index(study.line, this.start);
    this.go(path);
  }

  /** `detour` must begin with `path`. */
  go(path: string[], detour: string[] = []): void {
    let [reached, depth] = [[this.start], 0];
    for (const san of path) {
      const next = reached.flatMap(({ sequels }) => sequels.filter(({ ply }) => ply?.san === san));
      if (next.length === 0) break;
      [reached, depth] = [next, depth + 1];
    }
    this.place = reached[0] ?? this.start;
    [this.path, this.beyond, this.detour] = [path, path.length - depth, detour];
  }

  /** Goes to the move with this id, or else to the start. */
  select(id: number | undefined): void {
    this.settle(this.places.get(id ?? -1) ?? this.start);
  }

  /** Says whether there was anywhere to go. */
  step(direction: Direction): boolean {
    const { place, path, detour } = this;
    if (direction === "previous" && this.beyond > 1) {
      this.go(path.slice(0, -1), detour);
    } else if (direction === "next" && detour.length > path.length) {
      this.go(detour.slice(0, path.length + 1), detour);
    } else if (direction === "last" && detour.length > path.length) {
      this.go(detour, detour);
    } else {
      const target = this.neighbour(direction);
      if (target) this.settle(target);
    }
    return this.place !== place || this.path.length !== path.length;
  }

  private neighbour(direction: Direction): Place | undefined {
    let { place } = this;
    if (direction === "first") return this.start;
    if (this.beyond) return direction === "previous" ? place : undefined;
    if (direction === "previous") return place.parent;
    if (direction === "next") return place.sequels[0];
    if (direction === "last") {
      while (place.sequels[0]) place = place.sequels[0];
      return place;
    }
    const siblings = place.parent?.sequels ?? [];
    return siblings[siblings.indexOf(place) + (direction === "up" ? -1 : 1)];
  }

  private settle(place: Place): void {
    const path: string[] = [];
    for (let at: Place | undefined = place; at?.ply; at = at.parent) path.push(at.ply.san);
    [this.place, this.path, this.beyond, this.detour] = [place, path.reverse(), 0, []];
  }

  private index(line: Line, parent: Place): void {
    for (const ply of line.plies) {
      const place: Place = { ply, parent, sequels: [] };
      parent.sequels.push(place);
      this.places.set(ply.id, place);
      for (const variation of ply.variations) this.index(variation, parent);
      parent = place;
    }
  }
}
