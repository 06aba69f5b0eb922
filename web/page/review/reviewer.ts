// Reviews games in the background, whichever screen is open. It draws nothing.

import { readParts, reviewKey, type SavedGame, writePart } from "../games/database.ts";
import type { Library } from "../games/library.ts";
import { Latest } from "../latest.ts";
import type { Thinker } from "../rocada/thinker.ts";
import { restore, store } from "../storage.ts";

export class Reviewer {
  /** The plies that are done of the first game in the queue. */
  pliesDone = 0;
  onProgress: () => void = () => undefined;
  private readonly games: Library;
  private readonly hire: () => Thinker;
  /** A Worker of its own, so that a review delays no move and no analysis. */
  private thinker: Thinker | undefined;
  private readonly tasks = new Latest();
  private readonly listeners: (() => void)[] = [];
  /** The ids of the games to review, in order. */
  private queue = new Set<string>();
  private runningKey: string | undefined;

  constructor(games: Library, hire: () => Thinker) {
    [this.games, this.hire] = [games, hire];
    restore<string[]>("reviewing", (queue) => this.setQueue(queue));
    games.listen(() => this.setQueue([...this.queue]));
  }

  get waiting(): number {
    return this.queue.size;
  }

  /** For changes to the queue. */
  listen(onChange: () => void): void {
    this.listeners.push(onChange);
  }

  stateOf(id: string): "running" | "waiting" | undefined {
    const [first] = this.queue;
    return id === first ? "running" : this.queue.has(id) ? "waiting" : undefined;
  }

  /** The user is waiting for this one, so it goes first. */
  request(id: string): void {
    this.setQueue([id, ...this.queue]);
  }

  /** Those that are reviewed already are passed over. */
  enqueue(games: SavedGame[]): void {
    this.setQueue([...this.queue, ...games.map(({ id }) => id)]);
  }

  /** What is done of a review is kept for its next turn. */
  cancel(ids: (string | undefined)[] = [...this.queue]): void {
    this.setQueue([...this.queue].filter((id) => !ids.includes(id)));
  }

  private setQueue(ids: string[]): void {
    const due = ids
      .flatMap((id) => this.games.get(id) ?? [])
      .filter((game) => game.heading.plies > 0 && !this.games.isReviewed(game));
    const queue = new Set(due.map((game) => game.id));
    const hasChanged = [...queue].join() !== [...this.queue].join();
    this.queue = queue;
    if (hasChanged) store("reviewing", [...queue], "tab");
    const [game] = due;
    const key = game && reviewKey(game);
    if (key !== this.runningKey) {
      this.runningKey = key;
      const signal = this.tasks.next();
      this.report(0);
      if (game) void this.run(game, signal);
    }
    if (hasChanged) for (const listener of this.listeners) listener();
  }

  /** The parts only save time, so a failure to read or write them is passed over. */
  private async run(game: SavedGame, signal: AbortSignal): Promise<void> {
    const done = await readParts(game).catch(() => []);
    if (signal.aborted) return;
    this.report(done.length);
    // Once one has failed no more are written, since they would leave a gap.
    let writing = Promise.resolve();
    this.thinker ??= this.hire();
    this.thinker.start(
      "review",
      { pgn: game.pgn, done },
      {
        signal,
        progress: ({ done, part }) => {
          if (part) writing = writing.then(() => writePart(game, done, part));
          writing.catch(() => undefined);
          this.report(done);
        },
        done: (review) => this.games.saveReview(game, review),
      },
    );
  }

  private report(pliesDone: number): void {
    this.pliesDone = pliesDone;
    this.onProgress();
  }
}
