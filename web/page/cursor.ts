// A place in a game with variations.

import type { Game, Line, Ply, Study } from "./rocada/types.ts";
import type { Direction } from "./ui/stepping.ts";

/** The start, or the position after one of the game's moves. */
interface Place {
  ply?: Ply;
  parent?: Place;
  /** The main move comes first. Two may be the same move, where a variation repeats it. */
  sequels: Place[];
}

export class Cursor {
  /** The moves from the start. */
  path: string[] = [];
  private current: Study;
  private start: Place = { sequels: [] };
  private readonly places = new Map<number, Place>();
  private place = this.start;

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

  /** The move that led here. */
  get ply(): Ply | undefined {
    return this.place.ply;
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

  /** Follows `path` as far as the game has it. */
  go(path: string[]): void {
    let reached = [this.start];
    for (const san of path) {
      const next = reached.flatMap(({ sequels }) => sequels.filter(({ ply }) => ply?.san === san));
      if (next.length === 0) break;
      reached = next;
    }
    this.settle(reached[0] ?? this.start);
  }

  /** Goes to the move with this id, or else to the start. */
  select(id: number | undefined): void {
    this.settle(this.places.get(id ?? -1) ?? this.start);
  }

  /** Says whether there was anywhere to go. */
  step(direction: Direction): boolean {
    const [{ place }, target] = [this, this.neighbour(direction)];
    if (target) this.settle(target);
    return this.place !== place;
  }

  private neighbour(direction: Direction): Place | undefined {
    let { place } = this;
    if (direction === "first") return this.start;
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
    [this.place, this.path] = [place, path.reverse()];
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
