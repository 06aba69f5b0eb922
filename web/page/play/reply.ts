import type { Thinker } from "../rocada/thinker.ts";
import type { Match } from "./match.ts";

/** Asks Rocada for its move, and for whether it would take a draw after it. */
export function askReply(
  thinker: Thinker,
  match: Match,
  signal: AbortSignal,
  onReply: (san: string, acceptsDraw: boolean) => void,
): void {
  const { game, settings } = match.scoresheet;
  const left = Math.floor(match.timeLeft(match.view.turn) ?? 0);
  const clock = settings.clock && ([left, settings.clock[1] * 1000] satisfies [number, number]);
  const done = (san: string): void => {
    const after = { game: { ...game, moves: [...game.moves, san] } };
    thinker.start("draw", after, { signal, done: (acceptsDraw) => onReply(san, acceptsDraw) });
  };
  thinker.start("reply", { game, rating: settings.rating, clock }, { signal, done });
}
