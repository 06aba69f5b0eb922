// What the card beside the board says about a game.

import type { Thinker } from "../rocada/thinker.ts";
import type { Match } from "./match.ts";

const WAITING: Record<Thinker["state"], string> = {
  loading: "Rocada is loading…",
  ready: "Rocada is thinking…",
  failed: "Rocada cannot move",
};

export function headline(
  { outcome, isPlayersTurn, view, scoresheet }: Match,
  thinker: Thinker,
): string {
  if (outcome?.winner) return outcome.winner === scoresheet.player ? "You won" : "Rocada won";
  if (outcome) return "Draw";
  if (isPlayersTurn) return view.check ? "Your move: you are in check" : "Your move";
  return WAITING[thinker.state];
}

/** What to say when Rocada has no remark of its own. */
export function advice({ outcome, isPlayersTurn, view, scoresheet }: Match): string {
  if (outcome) return `${outcome.text}.`;
  const canCastle = isPlayersTurn && view.legal.some((step) => step.rook);
  return scoresheet.game.chess960 && canCastle ? "To castle, move your king onto the rook." : "";
}
