// My games, as every screen sees them. A change shows at once, and stays in memory until the
// database has it, so a game that cannot be saved can still be used and exported.

import type { Review, Study } from "../rocada/types.ts";
import * as database from "./database.ts";
import {
  type Content,
  earlierKey,
  reviewKey,
  type SavedGame,
  type StoredReview,
} from "./database.ts";
import { Draft } from "./draft.ts";
import * as journal from "./journal.ts";

export const DAYS_DELETED = 30;

/** What one tab tells the others about a game. */
interface News {
  kind: "changed" | "claimed";
  id: string;
}

export class Library {
  /** Why the storage last failed, until it works again. */
  failure: Error | undefined;
  onFork: () => void = () => undefined;
  /** Another tab has begun to play the game with this id. */
  onClaim: (id: string) => void = () => undefined;
  private readonly stored = new Map<string, SavedGame>();
  private reviewed = new Set<string>();
  private readonly unsavedGames = new Map(journal.unfinished());
  private readonly unsavedReviews = new Map<string, StoredReview>();
  private readonly listeners: (() => void)[] = [];
  private readonly tabs = new BroadcastChannel("rocada games");
  private work = Promise.resolve();

  /** Never fails: without storage the library starts empty, and has a `failure`. */
  static async open(): Promise<Library> {
    const library = new Library();
    library.tabs.onmessage = ({ data: { kind, id } }: MessageEvent<News>) => {
      if (kind === "claimed") library.onClaim(id);
      else void library.inTurn(() => library.read(id));
    };
    await library.inTurn(() => library.read());
    if (library.hasUnsaved) await library.flush();
    void library.erase(Date.now() - DAYS_DELETED * 86_400_000);
    return library;
  }

  get hasUnsaved(): boolean {
    return this.unsavedGames.size + this.unsavedReviews.size > 0;
  }

  /** The last changed first, deleted ones included. */
  get all(): SavedGame[] {
    const unsaved = [...this.unsavedGames.values()];
    const ids = new Set(unsaved.map(({ id }) => id));
    const others = [...this.stored.values()].filter(({ id }) => !ids.has(id));
    return [...unsaved, ...others].sort((one, other) => other.changed - one.changed);
  }

  get kept(): SavedGame[] {
    return this.all.filter((game) => !game.deleted);
  }

  /** Finds no deleted game. */
  get(id: string | undefined): SavedGame | undefined {
    const unsaved = [...this.unsavedGames.values()].findLast((game) => game.id === id);
    const game = unsaved ?? this.stored.get(id ?? "");
    return game?.deleted ? undefined : game;
  }

  listen(onChange: () => void): void {
    this.listeners.push(onChange);
  }

  save(draft: Draft, { pgn, heading, sheet, edits }: Content): SavedGame {
    const { id, writer } = draft;
    // Later than the last change, even if the device's clock has been put back.
    const last = this.unsavedGames.get(draft) ?? this.stored.get(id);
    const changed = Math.max(Date.now(), (last?.changed ?? 0) + 1);
    return this.put(draft, { id, writer, changed, pgn, heading, sheet, edits });
  }

  /** Adds a game, unless the very same is here already. */
  add(content: Content): SavedGame {
    const same = this.kept.find(
      ({ pgn, sheet }) => pgn === content.pgn && (sheet ?? !content.sheet),
    );
    return same ?? this.save(new Draft(), content);
  }

  /**
   * Adds the games that are not here yet, even with other notes, and returns how many they are.
   * They have come from a file or a site, so they need no journal.
   */
  addAll(games: Content[]): number {
    const identity = ({ heading: it }: Content): string =>
      JSON.stringify([it.fingerprint, it.white, it.black, it.date, it.event]);
    const known = new Set(this.kept.map(identity));
    const fresh = games.filter((game) => !known.has(identity(game)));
    const now = Date.now();
    for (const [index, { pgn, heading }] of fresh.entries()) {
      const draft = new Draft();
      const { id, writer } = draft;
      this.unsavedGames.set(draft, { id, writer, changed: now - index, pgn, heading });
    }
    void this.flush();
    this.changed();
    return fresh.length;
  }

  /** The saved game with the moves of `study`: that of `draft`, unless it is changed or gone. */
  find(draft: Draft, study: Study): SavedGame {
    const game = this.get(draft.id);
    return game?.heading.fingerprint === study.heading.fingerprint ? game : this.add(study);
  }

  setDeleted(game: SavedGame, isDeleted: boolean): void {
    const [draft] = [...this.unsavedGames].find(([, it]) => it === game) ?? [new Draft(game)];
    this.put(draft, { ...game, writer: draft.writer, deleted: isDeleted ? Date.now() : undefined });
  }

  /** Removes for good the games that were deleted by `time`. */
  erase(time: number): Promise<void> {
    return this.inTurn(async () => {
      for (const [draft, game] of this.unsavedGames) {
        if (!game.deleted || game.deleted > time) continue;
        // Writing the mark may be just what there is no room for.
        this.unsavedGames.delete(draft);
        journal.strikeOut(draft);
        await this.eraseNow(game);
      }
      for (const game of [...this.stored.values()]) {
        if (game.deleted && game.deleted <= time && !this.get(game.id)) await this.eraseNow(game);
      }
    });
  }

  claim(id: string): void {
    this.tabs.postMessage({ kind: "claimed", id } satisfies News);
  }

  isReviewed(game: SavedGame): boolean {
    return this.has(reviewKey(game));
  }

  /** An earlier page's review can be shown, but has too little for the coach. */
  hasAnyReview(game: SavedGame): boolean {
    return this.isReviewed(game) || this.has(earlierKey(game));
  }

  review(game: SavedGame): Promise<Review | undefined> {
    return this.readReview(reviewKey(game)) as Promise<Review | undefined>;
  }

  async anyReview(game: SavedGame): Promise<StoredReview | undefined> {
    return (await this.review(game)) ?? this.readReview(earlierKey(game));
  }

  saveReview(game: SavedGame, review: StoredReview): void {
    this.unsavedReviews.set("white" in review ? earlierKey(game) : reviewKey(game), review);
    void this.flush();
    this.changed();
  }

  /** Writes all that is unsaved. One that fails holds up no other. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      const errors: unknown[] = [];
      const note = (error: unknown): number => errors.push(error);
      for (const [draft, game] of this.unsavedGames) await this.write(draft, game).catch(note);
      for (const [key, review] of this.unsavedReviews)
        await this.writeReview(key, review).catch(note);
      if (errors.length > 0) throw errors[0];
      // The games of earlier visits may be missing, if it was the reading that failed.
      if (this.failure) await this.read();
      this.failure = undefined;
    });
  }

  private has(key: string): boolean {
    return this.reviewed.has(key) || this.unsavedReviews.has(key);
  }

  /** A review that cannot be read counts as none from then on, and so is made again. */
  private async readReview(key: string): Promise<StoredReview | undefined> {
    if (!this.has(key)) return undefined;
    const review =
      this.unsavedReviews.get(key) ?? (await database.readReview(key).catch(() => undefined));
    if (!review && this.reviewed.delete(key)) this.changed();
    return review;
  }

  private put(draft: Draft, game: SavedGame): SavedGame {
    this.unsavedGames.set(draft, game);
    journal.note(draft, game);
    void this.flush();
    this.changed();
    return game;
  }

  private async write(draft: Draft, game: SavedGame): Promise<void> {
    const kept = await database.writeGame(game, draft.base);
    this.stored.set(kept.id, kept);
    [draft.id, draft.base] = [kept.id, kept.pgn];
    const latest = this.unsavedGames.get(draft);
    if (latest && latest !== game) {
      this.put(draft, { ...latest, id: kept.id });
    } else {
      this.unsavedGames.delete(draft);
      journal.strikeOut(draft);
    }
    this.tell(kept.id);
    if (kept.id === game.id) return;
    draft.onFork?.();
    this.onFork();
  }

  private async writeReview(key: string, review: StoredReview): Promise<void> {
    await database.writeReview(key, review);
    this.reviewed.add(key);
    this.unsavedReviews.delete(key);
    this.tell(database.gameOf(key));
  }

  private async eraseNow(game: SavedGame): Promise<void> {
    await database.eraseGame(game);
    await this.read(game.id);
    this.tell(game.id);
  }

  /** One game, or all. */
  private async read(id?: string): Promise<void> {
    const [games, keys] = await Promise.all([database.readGames(id), database.readReviewKeys()]);
    if (id) this.stored.delete(id);
    for (const game of games) this.stored.set(game.id, game);
    this.reviewed = new Set(keys);
  }

  /** One job at a time, so that none works from what another is about to change. */
  private inTurn(job: () => Promise<void>): Promise<void> {
    const fail = (error: unknown): void => {
      this.failure = error instanceof Error ? error : new Error(String(error));
    };
    this.work = this.work.then(job).catch(fail);
    return this.work.then(() => this.changed());
  }

  private tell(id: string): void {
    this.tabs.postMessage({ kind: "changed", id } satisfies News);
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
