// The player whose games the coach looks at.

import { isUnfinished, type SavedGame } from "../games/database.ts";
import type { Library } from "../games/library.ts";
import type { Color } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { SIDES } from "../viewer/summary.ts";

export class Pupil {
  private readonly games: Library;
  private chosen: string | undefined;

  constructor(games: Library) {
    this.games = games;
    restore<string>("pupil", (name) => (this.chosen = name));
  }

  /** Everyone but Rocada, with their numbers of games, the most first. */
  get names(): [name: string, games: number][] {
    const counts = new Map<string, [string, number]>();
    for (const { heading } of this.played) {
      for (const name of new Set([heading.white, heading.black])) {
        if (!name || name === "Rocada") continue;
        const [spelling, count] = counts.get(name.toLowerCase()) ?? [name, 0];
        counts.set(name.toLowerCase(), [spelling, count + 1]);
      }
    }
    return [...counts.values()].sort((one, other) => other[1] - one[1]);
  }

  /** The one that was chosen, or else the commonest. */
  get name(): string | undefined {
    const { names } = this;
    return (names.find(([name]) => isSame(name, this.chosen)) ?? names[0])?.[0];
  }

  /** The latest first. */
  get ownGames(): SavedGame[] {
    const { name } = this;
    return this.played.filter((game) => sideIn(game, name));
  }

  /** Those that are reviewed, each with the player's side. */
  get reviewed(): [SavedGame, Color][] {
    const { name } = this;
    return this.played.flatMap((game) => {
      const side = this.games.isReviewed(game) && sideIn(game, name);
      return side ? [[game, side]] : [];
    });
  }

  choose(name: string): void {
    this.chosen = name;
    store("pupil", name);
  }

  /** The side from which the user would look at a game. */
  sideOf(game: SavedGame): Color {
    return game.sheet?.player ?? sideIn(game, this.chosen) ?? "white";
  }

  /** A game against Rocada counts once it is over. */
  private get played(): SavedGame[] {
    return this.games.kept.filter((game) => game.heading.plies > 0 && !isUnfinished(game));
  }
}

function isSame(name: string | null, other: string | undefined): boolean {
  return name !== null && name.toLowerCase() === other?.toLowerCase();
}

function sideIn({ heading }: SavedGame, name: string | undefined): Color | undefined {
  return SIDES.find((side) => isSame(heading[side], name));
}
