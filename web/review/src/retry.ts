// "Try again": the position before a mistake, with the answer hidden.

import type { Board } from "./board";
import { button, element, fill } from "./dom";
import { type Step, after, numbered } from "./tree";

export interface Retry {
  board: Board;
  panel: HTMLElement;
  /** Ends the exercise. */
  goTo(step: Step): void;
  nextMistake?: Step;
  retry(mistake: Step): void;
}

export function tryAgain(mistake: Step, view: Retry): void {
  const { board, panel, nextMistake } = view;
  const [start, solutions] = [mistake.previous, mistake.review?.solutions];
  if (!start || !solutions) return;
  const better = mistake.variations.find(({ kind }) => kind === "better")?.first;
  const side = start.position.turn === "white" ? "White" : "Black";

  const ask = (remark: string) => {
    board.show(start, [[mistake, "red"]], judge);
    fill(
      panel,
      element("h2", "", `Find a better move for ${side}`),
      element("p", "", remark),
      element(
        "div",
        "actions",
        button("Show the solution", () => view.goTo(better ?? mistake)),
        button("Back to the game", () => view.goTo(mistake)),
      ),
    );
  };

  const judge = (san: string) => {
    if (san === mistake.san) return ask(`${san} is what was played. Try another move.`);
    if (!solutions.moves.includes(san)) {
      const verdict = solutions.complete ? "is not good enough" : "is not among the best four";
      return ask(`${san} ${verdict}. Try another move.`);
    }
    const found = after(start, san, mistake.ply);
    const isBest = san === solutions.moves[0];
    board.show(found, [[found, "green"]]);
    fill(
      panel,
      element("h2", "good", `${numbered(found)} is right`),
      element("p", "", isBest ? "It is the best move." : `It is as good as ${solutions.moves[0]}.`),
      element(
        "div",
        "actions",
        nextMistake && button("Try the next mistake", () => view.retry(nextMistake)),
        better && button("Show the best line", () => view.goTo(better)),
        button("Back to the game", () => view.goTo(mistake)),
      ),
    );
  };

  ask(`${numbered(mistake)} was played. Move a piece on the board.`);
}
