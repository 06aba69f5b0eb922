// The card that says what the review thinks of a move.

import { button } from "../ui/buttons.ts";
import { box, type Child, element, span } from "../ui/dom.ts";
import { moveLinks } from "../ui/move-list.ts";
import { MARKS } from "../ui/words.ts";
import { isError, type Place, scoreOf } from "./places.ts";
import type { ReviewedMove } from "./schema.ts";

export interface Ways {
  go: (place: Place) => void;
  retry: (() => void) | undefined;
}

/** About `move`, while the board shows `current`: that move, or one in a line of its. */
export function verdict(move: Place, review: ReviewedMove, current: Place, ways: Ways): Child[] {
  const { mark, comment, best, hurried, own } = review;
  const { text, chances } = scoreOf(review);
  const line = (name: string, places: Place[] = []): Child => {
    const pick = (count: number): void => ways.go(places[count - 1] ?? move);
    const links = moveLinks(places, pick, places.indexOf(current) + 1);
    const first = button(name, () => pick(1), "small");
    return places.length > 0 && box("line wrapping", first, ...links);
  };
  return [
    element(
      "h2",
      { className: mark ? MARKS[mark].className : "" },
      `${move.number} ${move.san}${mark ?? ""}`,
      span(`chip ${chances >= 50 ? "white" : "black"}`, text),
    ),
    element(
      "p",
      {},
      comment ?? (best?.san === move.san ? "The best move." : "No mark from Rocada."),
      isError(review) && hurried && " It was played with little time left.",
      own?.mark && span("note", ` The file's own mark is ${own.mark}`),
    ),
    line("Reply", move.refutation),
    line("Better", move.better),
    ways.retry && box("buttons", button("Try again", ways.retry, "primary")),
  ];
}
