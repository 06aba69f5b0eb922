// A tab can close before IndexedDB has written. So each change is first noted in localStorage,
// which takes it at once, and the next visit finishes what is still noted.

import { forget, restore, store, storedNames } from "../storage.ts";
import type { SavedGame } from "./database.ts";
import { Draft } from "./draft.ts";

const PREFIX = "unsaved.";

interface Entry {
  game: SavedGame;
  base: string | undefined;
}

export function note({ writer, base }: Draft, game: SavedGame): void {
  store(PREFIX + writer, { game, base } satisfies Entry);
}

export function strikeOut({ writer }: Draft): void {
  forget(PREFIX + writer);
}

/** The oldest first. */
export function unfinished(): [Draft, SavedGame][] {
  const changes: [Draft, SavedGame][] = [];
  for (const name of storedNames(PREFIX)) {
    restore<Entry>(name, ({ game, base }) => {
      const draft = new Draft({ id: game.id, pgn: base });
      draft.writer = game.writer;
      changes.push([draft, game]);
    });
  }
  return changes.sort(([, one], [, other]) => one.changed - other.changed);
}
