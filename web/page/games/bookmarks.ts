// Which game each screen has open. Every tab has its own.

import type { Color } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import type { SavedGame } from "./database.ts";
import type { Library } from "./library.ts";

type Job = "play" | "analyse" | "review";

export interface Bookmark {
  id: string | undefined;
  orientation: Color;
  /** The id of the move on the board. */
  ply?: number;
}

export function setBookmark(job: Job, bookmark: Bookmark): void {
  store(`open.${job}`, bookmark, "tab");
}

/** Calls `open` if the game is still there. */
export function openBookmark(
  job: Job,
  games: Library,
  open: (game: SavedGame, bookmark: Bookmark) => void,
): void {
  restore<Bookmark>(`open.${job}`, (bookmark) => {
    const game = games.get(bookmark.id);
    if (game) open(game, bookmark);
  });
}
