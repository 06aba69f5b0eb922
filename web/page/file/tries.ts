// Second tries without an engine: the file lists every legal move, with its verdict.

import type { Role } from "@lichess-org/chessground/types";

import { Refusal } from "../refusal.ts";
import type { Problem } from "../viewer/exercise.ts";
import { type Place, squaresOf, turnAt } from "../viewer/places.ts";
import type { Try } from "../viewer/schema.ts";
import { capitalised } from "../ui/dom.ts";

const PROMOTIONS: Partial<Record<string, Role>> = {
  q: "queen",
  r: "rook",
  b: "bishop",
  n: "knight",
};

export function listedTries({ review, previous, number }: Place): (() => Problem) | undefined {
  const tries = review?.tries;
  if (!tries || !previous) return undefined;
  const played = `${number} ${review.san}`;
  return () => ({
    task: `${played} was played. Find a better move for ${capitalised(turnAt(previous.fen))}.`,
    fen: previous.fen,
    last: previous,
    legal: tries.flatMap((it) => {
      const squares = squaresOf(it);
      const promotion = PROMOTIONS[it.move.charAt(4)] ?? null;
      return squares ? [{ ...squares, san: it.san, rook: null, promotion }] : [];
    }),
    line: review.lines.better,
    lesson: `${played}: ${review.comment ?? ""}`,
    read: (text) => find(tries, text).san,
    judge(san, _, done) {
      const text = san === review.san ? "That is the move of the game." : null;
      done({ text, ...find(tries, san) });
    },
  });
}

/** Case matters only where it tells a bishop from the b-pawn. */
function find(tries: Try[], text: string): Try {
  const bare = (name: string): string => name.replace(/[-x=+#!?\s]/g, "").replaceAll("0", "O");
  const named = (spell: (name: string) => string): Try | undefined =>
    tries.find(({ san, move }) => [spell(san), move].includes(spell(text)));
  const found = named(bare) ?? named((name) => bare(name).toLowerCase());
  if (!found) throw new Refusal("no legal move is written so");
  return found;
}
