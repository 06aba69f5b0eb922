import { newId } from "./database.ts";

/** One screen's hold on a game that it may change. */
export class Draft {
  writer = newId();
  id: string;
  /** The PGN that the next change starts from. A new game has none. */
  base: string | undefined;
  /** Called when the game was changed elsewhere too, and this draft has gone on under a new id. */
  readonly onFork: (() => void) | undefined;

  constructor(game?: { id: string; pgn: string | undefined }, onFork?: () => void) {
    [this.id, this.base, this.onFork] = [game?.id ?? newId(), game?.pgn, onFork];
  }
}
