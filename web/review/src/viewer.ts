// One reviewed game: the board, the graph, the moves and the coach's words, kept in step.

import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./viewer.css";

import { type Brush, createBoard } from "./board";
import { type Game, type Move, markClass, scoreText } from "./data";
import { button, element, fill } from "./dom";
import { createGraph } from "./graph";
import { createMoveList } from "./moves";
import { tryAgain } from "./retry";
import { heading, summaryTable } from "./summary";
import { type Step, type Variation, mainLine, markOf, numbered } from "./tree";

const HELP = "Step with ← and →, and from mark to mark with ↑ and ↓. T tries a mistake again.";
const BRUSHES: Record<string, Brush> = { "?!": "yellow", "?": "red", "??": "red" };

/** Shows `game` in `parent`, which must be in the document. Returns what takes it away again. */
export function mountReview(parent: HTMLElement, game: Game): () => void {
  const steps = mainLine(game);
  let current = steps[0];

  const play = element("div", "play");
  const panel = element("div", "coach");
  panel.setAttribute("aria-live", "polite");
  const graph = createGraph(game, (ply) => goTo(steps[ply]));
  const moves = createMoveList(game, steps[0], goTo);
  const side = element("div", "side", panel, moves.element, summaryTable(game));
  const root = element("div", "review", heading(game), play, side);
  parent.append(root);
  const board = createBoard(play, game.player ?? "white");

  const isMarked = (step: Step) => Boolean(step.review?.mark);
  const commands: [symbol: string, label: string, key: string, action: () => void][] = [
    ["|‹", "Start", "Home", () => goTo(steps[0])],
    [
      "«",
      "Previous mark",
      "ArrowUp",
      () => goTo(steps.slice(0, current.ply).filter(isMarked).pop()),
    ],
    ["‹", "Back", "ArrowLeft", () => goTo(current.previous)],
    ["›", "Forward", "ArrowRight", () => goTo(current.next)],
    ["»", "Next mark", "ArrowDown", () => goTo(steps.slice(current.ply + 1).find(isMarked))],
    ["›|", "End", "End", () => goTo(steps.at(-1))],
    ["⇅", "Flip the board", "f", board.flip],
  ];
  const controls = commands.map(([symbol, label, , action]) => button(symbol, action, label));
  play.append(element("div", "controls", ...controls), graph.element);

  const keys = new Map(commands.map(([, , key, action]) => [key, action]));
  keys.set("t", () => retry(current));
  keys.set("Escape", () => goTo(steps[current.ply]));
  const onKey = (event: KeyboardEvent) => {
    const action = keys.get(event.key) ?? keys.get(event.key.toLowerCase());
    const isTyping =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", onKey);

  function moveCursor(step: Step, isRetrying: boolean): void {
    current = step;
    root.classList.toggle("retrying", isRetrying);
    graph.show(step.ply);
    moves.show(step);
  }

  function goTo(step: Step | undefined): void {
    if (!step) return;
    moveCursor(step, false);
    const mark = step.review?.mark;
    const played: [Step, Brush][] = mark ? [[step, BRUSHES[mark] ?? "green"]] : [];
    board.show(step, [...played, [firstOf(step, "better"), "green"]]);
    fill(panel, ...(step === steps[step.ply] ? aboutMove(step) : aboutVariation(step)));
  }

  function retry(mistake: Step): void {
    if (!mistake.review?.solutions) return;
    moveCursor(mistake, true);
    const nextMistake = steps.slice(mistake.ply + 1).find((step) => step.review?.solutions);
    tryAgain(mistake, { board, panel, goTo, nextMistake, retry });
  }

  function aboutMove(step: Step): HTMLElement[] {
    const { review } = step;
    if (!review) {
      const first = steps.find((later) => later.review?.solutions);
      const start = first && button("Try the mistakes again", () => retry(first));
      return [element("h2", "", "Start"), element("p", "", HELP), element("div", "actions", start)];
    }
    const [answer, better] = [firstOf(step, "refutation"), firstOf(step, "better")];
    const before = review.mark && review.best ? `${scoreText(review.best.score)} → ` : "";
    const score = element("span", "", before + scoreText(review.score));
    return [
      element("h2", markClass(markOf(step)), numbered(step) + markOf(step), " ", score),
      element("p", "", review.comment, timeLeft(review), " ", element("i", "", step.own?.notes)),
      element(
        "div",
        "actions",
        review.solutions && button("Try again", () => retry(step)),
        answer && button("Show the reply", () => goTo(answer)),
        better && button("Show the better line", () => goTo(better)),
      ),
    ];
  }

  function aboutVariation(step: Step): HTMLElement[] {
    const owner = steps[step.ply] ?? step;
    const back = button("Back to the game", () => goTo(owner));
    return [
      element("h2", "", numbered(step) + markOf(step), " ", element("span", "", "variation")),
      element(
        "p",
        "",
        step.own?.notes ?? (owner.review?.comment && `${numbered(owner)}: ${owner.review.comment}`),
      ),
      element("div", "actions", back),
    ];
  }

  goTo(current);
  return () => {
    document.removeEventListener("keydown", onKey);
    board.destroy();
    root.remove();
  };
}

function firstOf(step: Step, kind: Variation["kind"]): Step | undefined {
  return step.variations.find((variation) => variation.kind === kind)?.first;
}

function timeLeft({ mark, hurried, clock }: Move): string {
  if (!mark?.includes("?") || !hurried || clock === null) return "";
  const seconds = String(Math.floor(clock % 60)).padStart(2, "0");
  return ` Only ${Math.floor(clock / 60)}:${seconds} was left on the clock.`;
}
