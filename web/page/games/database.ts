// My games in IndexedDB. docs/browser.md describes the format.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Edits } from "../analyse/edits.ts";
import type { Scoresheet } from "../play/match.ts";
import type { Heading, Review } from "../rocada/types.ts";
import type { ReviewedMove } from "../viewer/schema.ts";
import type { EarlierReview } from "./earlier-review.ts";

const NAME = "rocada";
const VERSION = 1;

export interface Content {
  /** With its variations, but without its review. */
  pgn: string;
  heading: Heading;
  /** Only for a game against Rocada. */
  sheet?: Scoresheet;
  edits?: Edits;
}

export interface SavedGame extends Content {
  id: string;
  /** The draft that wrote it last. */
  writer: string;
  /** Times are in milliseconds since 1970. */
  changed: number;
  deleted?: number;
}

export type StoredReview = Review | EarlierReview;

interface Schema extends DBSchema {
  games: { key: string; value: SavedGame };
  reviews: { key: string; value: StoredReview | ReviewedMove[] };
}

/** `crypto.randomUUID` would need HTTPS. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/** Whether it is a game against Rocada that can be continued. */
export function isUnfinished({ sheet, heading }: SavedGame): boolean {
  return sheet !== undefined && heading.result === "*";
}

/** A review belongs to a main line, so none can be shown with other moves. */
export function reviewKey(game: SavedGame): string {
  return `${earlierKey(game)} report`;
}

/** Where an earlier page may have put its review. */
export function earlierKey({ id, heading }: SavedGame): string {
  return `${id} ${heading.fingerprint}`;
}

/** The parts of an unfinished review are under its key. */
function partsOf(reviewKey: string): IDBKeyRange {
  return IDBKeyRange.bound(`${reviewKey} `, `${reviewKey}!`);
}

export function gameOf(reviewKey: string): string {
  return reviewKey.slice(0, reviewKey.indexOf(" "));
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** After any failure, the next call tries afresh. */
function database(): Promise<IDBPDatabase<Schema>> {
  const disconnect = (): void => (connection = undefined);
  connection ??= openDB<Schema>(NAME, VERSION, {
    upgrade(created) {
      created.createObjectStore("games", { keyPath: "id" });
      created.createObjectStore("reviews");
    },
    // A newer page in another tab waits for this one to let go.
    blocking() {
      void connection?.then((open) => open.close());
      disconnect();
    },
    terminated: disconnect,
  });
  connection.catch(disconnect);
  return connection;
}

export async function readGames(id?: string): Promise<SavedGame[]> {
  return (await database()).getAll("games", id);
}

export async function readReviewKeys(): Promise<string[]> {
  return (await database()).getAllKeys("reviews");
}

export async function readReview(key: string): Promise<StoredReview | undefined> {
  return (await database()).get("reviews", key) as Promise<StoredReview | undefined>;
}

export async function writeReview(key: string, review: StoredReview): Promise<void> {
  const { store, done } = (await database()).transaction("reviews", "readwrite");
  const write = async (): Promise<void> => {
    await store.put(review, key);
    await store.delete(partsOf(key));
  };
  await Promise.all([write(), done]);
}

/** The game's last moves, as far as they are reviewed. */
export async function readParts(game: SavedGame): Promise<ReviewedMove[]> {
  const parts = await (await database()).getAll("reviews", partsOf(reviewKey(game)));
  return (parts as ReviewedMove[][]).reverse().flat();
}

/** `done` counts the plies from the first of `part` to the end. */
export async function writePart(
  game: SavedGame,
  done: number,
  part: ReviewedMove[],
): Promise<void> {
  const key = `${reviewKey(game)} ${String(done).padStart(6, "0")}`;
  await (await database()).put("reviews", part, key);
}

/**
 * Stores `game`, which was made from the PGN `base`, and returns it as stored. If another writer
 * has changed that PGN meanwhile, theirs stays and this one gets a new id.
 */
export async function writeGame(game: SavedGame, base: string | undefined): Promise<SavedGame> {
  const { store, done } = (await database()).transaction("games", "readwrite");
  const write = async (): Promise<SavedGame> => {
    const stored = await store.get(game.id);
    const isOwn = stored?.writer === game.writer;
    if (isOwn && stored.changed > game.changed) return stored;
    const isContested = stored && !isOwn && stored.pgn !== base && stored.pgn !== game.pgn;
    const kept = isContested ? { ...game, id: newId() } : game;
    await store.put(kept);
    return kept;
  };
  const [kept] = await Promise.all([write(), done]);
  return kept;
}

/** Removes a game and its reviews for good, unless another tab has changed it since. */
export async function eraseGame({ id, changed }: SavedGame): Promise<void> {
  const transaction = (await database()).transaction(["games", "reviews"], "readwrite");
  const erase = async (): Promise<void> => {
    const stored = await transaction.objectStore("games").get(id);
    if (stored && stored.changed > changed) return;
    await transaction.objectStore("games").delete(id);
    await transaction.objectStore("reviews").delete(IDBKeyRange.bound(`${id} `, `${id}!`));
  };
  await Promise.all([erase(), transaction.done]);
}
