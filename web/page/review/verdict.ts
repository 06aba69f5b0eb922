// The card that says what the review thinks of a move, or of a second try at it.

import type { MoveReview, Step } from "../rocada/types.ts";
import { button } from "../ui/buttons.ts";
import { box, type Child, element, span } from "../ui/dom.ts";
import { MARKS } from "../ui/words.ts";

export interface Ways {
  retry: () => void;
  showAnswer: () => void;
  /** To the next error, or after the last one to the summary. */
  onward: [label: string, go: () => void];
}

export function verdict(move: MoveReview, lines: Child[], { retry }: Ways): Child[] {
  const comment = move.comment ?? (move.isBest ? "The best move." : "A sound move.");
  const excuse = move.isError && move.isHurried && " It was played with little time left.";
  return [
    title(move),
    element("p", {}, comment, excuse),
    ...lines,
    move.isError && box("buttons", button("Try again", retry, "primary")),
  ];
}

export function challenge(move: MoveReview, isMade: boolean, { showAnswer }: Ways): Child[] {
  const task = `Find a better move for ${move.side} than ${move.move.san}.`;
  return [
    element("h2", {}, "Try again"),
    element("p", {}, isMade ? "Checking your move…" : task),
    box("buttons", button("Show the answer", showAnswer)),
  ];
}

export function judgement(judged: MoveReview, played: MoveReview, ways: Ways): Child[] {
  const buttons = judged.isError
    ? [button("Try again", ways.retry, "primary"), button("Show the answer", ways.showAnswer)]
    : [button(...ways.onward, "primary")];
  return [title(judged), element("p", {}, feedback(judged, played)), box("buttons", ...buttons)];
}

function title({ move, mark, after }: MoveReview): HTMLElement {
  const chip = span(`chip ${after.chances >= 50 ? "white" : "black"}`, after.text);
  return element(
    "h2",
    { className: mark ? MARKS[mark].className : "" },
    `${move.number} ${move.san}${mark ?? ""}`,
    chip,
  );
}

export function asBest(played: MoveReview, move: Step): MoveReview {
  return {
    ...played,
    move,
    after: played.before,
    mark: null,
    isBest: true,
    isError: false,
    refutation: [],
  };
}

export function feedback(judged: MoveReview, played: MoveReview): string {
  if (!judged.isError)
    return judged.isBest ? "Right: that is the best move." : "Good: that move is sound too.";
  const opening =
    judged.move.san === played.move.san ? "That is the move of the game." : "Not that either.";
  return judged.claim ? `${opening} ${judged.claim}.` : opening;
}
