// Has the engine sum up a player's reviewed games. It keeps the sum, and takes them one at a time,
// so a new review costs only its own game, and no other task waits for long.

import { reviewKey, type SavedGame } from "../games/database.ts";
import type { App } from "../mode.ts";
import type { Color } from "../rocada/types.ts";
import type { PlayerRecord } from "../viewer/schema.ts";

/** A long count shows what it has after so many games. */
const GAMES_BETWEEN_SHOWS = 20;

export interface Sum {
  record: PlayerRecord;
  puzzles: number;
}

export class Tally {
  /** Of the games that are counted so far. */
  sum: Sum | undefined;
  private readonly app: App;
  private readonly onChange: () => void;
  private wanted = new Map<string, [SavedGame, Color]>();
  private readonly counted = new Set<string>();
  private isCounting = false;

  constructor(app: App, onChange: () => void) {
    [this.app, this.onChange] = [app, onChange];
  }

  get left(): number {
    return this.wanted.size - this.counted.size;
  }

  /** Works towards the sum of `games`, for as long as `goesOn` says. */
  async count(games: [SavedGame, Color][], goesOn: () => boolean): Promise<void> {
    this.wanted = new Map(games.map((it) => [`${reviewKey(it[0])} ${it[1]}`, it]));
    if (this.isCounting) return;
    this.isCounting = true;
    while (goesOn()) {
      if ([...this.counted].some((key) => !this.wanted.has(key))) {
        this.counted.clear();
        this.sum = undefined;
        this.onChange();
      }
      const next = [...this.wanted].find(([key]) => !this.counted.has(key));
      if (!next) break;
      await this.add(...next[1]);
      this.counted.add(next[0]);
      if (this.left <= 0 || this.counted.size % GAMES_BETWEEN_SHOWS === 0) this.onChange();
    }
    this.isCounting = false;
  }

  private async add(game: SavedGame, side: Color): Promise<void> {
    const review = await this.app.games.review(game);
    if (!review) return;
    const task = { game: { pgn: game.pgn, review, side }, afresh: !this.sum };
    const { record, puzzles } = await new Promise<Sum>((done) =>
      this.app.thinker.start("tally", task, { signal: new AbortController().signal, done }),
    );
    this.sum = { record, puzzles: puzzles + (this.sum?.puzzles ?? 0) };
  }
}
