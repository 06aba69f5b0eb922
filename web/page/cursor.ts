// A place in a game with variations. A place is a path: the moves from the start.

import type { Game, Line, Ply, Study } from "./rocada/types.ts";

export type Direction = "first" | "previous" | "next" | "last" | "up" | "down";

export function keyOf(path: string[]): string {
  return path.join(" ");
}

export function mainLine(study: Study): string[] {
  return study.line.plies.map((ply) => ply.san);
}

export class Cursor {
  path: string[] = [];
  private current: Study;
  /** The moves that follow each place, the main one first. */
  private sequels = new Map<string, Ply[]>();
  /** A line that the game does not have, and that stepping forward follows. */
  private detour: string[] = [];

  constructor(study: Study, path: string[] = []) {
    this.current = study;
    this.load(study, path);
  }

  get study(): Study {
    return this.current;
  }

  get game(): Game {
    return { start: this.current.start, chess960: this.current.chess960, moves: this.path };
  }

  /** The move that led here, if the game has it. */
  get ply(): Ply | undefined {
    return this.siblings().find((ply) => ply.san === this.path.at(-1));
  }

  get nextMove(): string | undefined {
    const isOnDetour = this.path.every((san, index) => san === this.detour[index]);
    const onDetour = isOnDetour ? this.detour[this.path.length] : undefined;
    return onDetour ?? this.sequels.get(keyOf(this.path))?.[0]?.san;
  }

  load(study: Study, path: string[]): void {
    this.current = study;
    this.sequels = new Map();
    this.index(study.line, "");
    this.go(path);
  }

  go(path: string[], detour: string[] = []): void {
    [this.path, this.detour] = [path, detour];
  }

  step(direction: Direction): void {
    if (direction === "first") {
      this.go([]);
    } else if (direction === "previous") {
      const path = this.path.slice(0, -1);
      // Back in the game, the way forward is the game's again.
      this.go(path, this.sequels.has(keyOf(path)) ? [] : this.detour);
    } else if (direction === "up" || direction === "down") {
      const siblings = this.siblings();
      const place = siblings.findIndex((ply) => ply === this.ply);
      const other = siblings[place + (direction === "up" ? -1 : 1)];
      if (other) this.go([...this.path.slice(0, -1), other.san]);
    } else {
      for (let san = this.nextMove; san; san = direction === "last" ? this.nextMove : undefined) {
        this.path = [...this.path, san];
      }
    }
  }

  private siblings(): Ply[] {
    return this.path.length ? (this.sequels.get(keyOf(this.path.slice(0, -1))) ?? []) : [];
  }

  private index(line: Line, key: string): void {
    for (const ply of line.plies) {
      const known = this.sequels.get(key) ?? [];
      if (known.every((other) => other.san !== ply.san)) this.sequels.set(key, [...known, ply]);
      for (const variation of ply.variations) this.index(variation, key);
      key = `${key} ${ply.san}`.trimStart();
    }
  }
}
