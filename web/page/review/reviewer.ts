// Reviews games in the background, whichever screen is open. It draws nothing.

import { reviewKey, type SavedGame } from "../games/database.ts";
import type { Library } from "../games/library.ts";
import { Latest, type Thinker } from "../rocada/thinker.ts";
import { restore, store } from "../storage.ts";

export class Reviewer {
  /** The plies that are done of the first game in the queue. */
  pliesDone = 0;
  private readonly games: Library;
  private readonly hire: () => Thinker;
  /** A Worker of its own, so that a review delays no move and no analysis. */
  private thinker: Thinker | undefined;
  private readonly tasks = new Latest();
  private readonly listeners: (() => void)[] = [];
  /** The ids of the games to review. After a reload, the first starts over. */
  private queue: string[] = [];
  private runningKey: string | undefined;

  constructor(games: Library, hire: () => Thinker) {
    [this.games, this.hire] = [games, hire];
    restore<string[]>("reviewing", (queue) => this.setQueue(queue));
    games.listen(() => this.setQueue(this.queue));
  }

  listen(onChange: () => void): void {
    this.listeners.push(onChange);
  }

  has(id: string): boolean {
    return this.queue.includes(id);
  }

  /** The user is waiting for this one, so it goes first. */
  request(id: string): void {
    this.setQueue([id, ...this.queue.filter((other) => other !== id)]);
  }

  cancel(id: string | undefined): void {
    this.setQueue(this.queue.filter((other) => other !== id));
  }

  private setQueue(ids: string[]): void {
    const due = ids
      .flatMap((id) => this.games.get(id) ?? [])
      .filter((game) => game.heading.plies > 0 && !this.games.isReviewed(game));
    const queue = due.map((game) => game.id);
    if (queue.join() !== this.queue.join()) store("reviewing", queue, "tab");
    this.queue = queue;
    this.run(due[0]);
  }

  private run(game: SavedGame | undefined): void {
    const key = game && reviewKey(game);
    if (key === this.runningKey) return;
    this.runningKey = key;
    const signal = this.tasks.next();
    this.report(0);
    if (!game) return;
    this.thinker ??= this.hire();
    this.thinker.start(
      "review",
      { pgn: game.pgn },
      {
        signal,
        progress: ({ done }) => this.report(done),
        done: (review) => this.games.saveReview(game, review),
      },
    );
  }

  private report(pliesDone: number): void {
    this.pliesDone = pliesDone;
    for (const listener of this.listeners) listener();
  }
}
