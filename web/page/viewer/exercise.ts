// A position to solve: a second try at a mistake, or a puzzle of the drill.

import { Latest } from "../latest.ts";
import type { Color } from "../rocada/types.ts";
import { arrow, type Board, type Choice } from "../ui/board.ts";
import { button } from "../ui/buttons.ts";
import { announce, box, type Child, element, refill } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { diagram, squaresOf, turnAt } from "./places.ts";
import type { Played, Try } from "./schema.ts";

/** A question, with whoever judges its answers: the engine, or a list that the engine made. */
export interface Problem {
  task: string;
  fen: string;
  last: Played | null;
  legal: Choice[];
  /** The answer, and the moves after it. */
  line: Played[];
  lesson: string | null;
  /** The SAN of a typed move. Throws a `Refusal`. */
  read(text: string): string;
  /** `next` is what is left to solve after a good try, and the reply to it. */
  judge(san: string, signal: AbortSignal, done: (tried: Try, next?: Problem) => void): void;
}

export interface Ways {
  /** The label of the button that follows the end, and what it does. */
  onward: [string, () => void];
  onEnd?: (isFlawless: boolean) => void;
}

interface State {
  stage: "asking" | "checking" | "wrong" | "solved" | "shown";
  title: string;
  text: string;
  tried?: Try;
}

export class Exercise {
  private readonly card = element("div", { className: "card verdict", tabIndex: -1 });
  private readonly field = moveField("exercise-move", (text) => {
    if (this.problem) this.judge(this.problem.read(text));
  });
  readonly node = box("exercise", this.card, this.field.node);
  private readonly board: Board;
  private readonly tasks = new Latest();
  private problem: Problem | undefined;
  private ways: Ways | undefined;
  private state: State = { stage: "asking", title: "", text: "" };
  private orientation: Color = "white";
  private isFlawless = true;

  constructor(board: Board) {
    this.board = board;
  }

  get isOn(): boolean {
    return this.problem !== undefined;
  }

  pose(problem: Problem, orientation: Color, ways: Ways): void {
    [this.problem, this.orientation, this.ways, this.isFlawless] = [
      problem,
      orientation,
      ways,
      true,
    ];
    this.ask();
  }

  stop(): void {
    this.tasks.next();
    this.problem = undefined;
  }

  focus(options: FocusOptions = { preventScroll: true }): void {
    this.card.focus(options);
  }

  turn(orientation: Color): void {
    this.orientation = orientation;
    this.showBoard();
  }

  private ask(title = "Your move", text = this.problem?.task ?? ""): void {
    this.enter({ stage: "asking", title, text });
  }

  private judge(san: string): void {
    const { problem } = this;
    if (!problem || this.isOver) return;
    const signal = this.enter({ stage: "checking", title: san, text: "Checking your move…" });
    problem.judge(san, signal, (tried, next) => {
      if (next) {
        this.problem = next;
        this.ask(`${san} is right`, `The reply is ${next.last?.san ?? ""}. What now?`);
      } else if (tried.good) {
        const text = tried.best ? "It is the best move." : `It is sound, as is ${this.answer}.`;
        this.end({ stage: "solved", title: `${san} is right`, text, tried });
      } else {
        this.isFlawless = false;
        const text = tried.text ?? "Try another move.";
        this.enter({ stage: "wrong", title: `${san} is not good enough`, text, tried });
      }
    });
  }

  private reveal(): void {
    this.isFlawless = false;
    const [, ...sequel] = this.problem?.line.map(({ san }) => san) ?? [];
    const text = sequel.length > 0 ? `Then come ${sequel.join(", ")}.` : "";
    this.end({ stage: "shown", title: `The answer is ${this.answer}`, text });
  }

  private get answer(): string {
    return this.problem?.line[0]?.san ?? "";
  }

  private get isOver(): boolean {
    return this.state.stage === "solved" || this.state.stage === "shown";
  }

  private end(state: State): void {
    this.enter(state);
    this.ways?.onEnd?.(this.isFlawless);
  }

  private enter(state: State): AbortSignal {
    this.state = state;
    const { stage, title, text } = state;
    const className = { solved: "good", wrong: "blunder" }[stage as string] ?? "";
    const lesson = this.isOver && this.problem?.lesson;
    if (this.isOver && this.field.node.contains(document.activeElement)) this.focus();
    this.field.node.hidden = this.isOver;
    refill(
      this.card,
      element("h2", { className }, title),
      text && element("p", {}, text),
      lesson && element("p", { className: "note" }, lesson),
      box("buttons", ...this.buttons()),
    );
    // While it is checked, the man stays where the user has put it.
    if (stage !== "checking") {
      this.showBoard();
      announce(`${title}. ${text}`);
    }
    return this.tasks.next();
  }

  private buttons(): Child[] {
    if (this.isOver) return [this.ways && button(...this.ways.onward, "primary")];
    return [
      this.state.tried?.fen && button("Try again", () => this.ask(), "primary"),
      button("Show the answer", () => this.reveal()),
    ];
  }

  private showBoard(): void {
    const { problem, board, orientation } = this;
    if (!problem) return;
    const { stage, tried } = this.state;
    const movable = this.isOver || tried?.fen ? undefined : turnAt(problem.fen);
    const view = tried?.fen
      ? diagram(tried.fen, tried)
      : { ...diagram(problem.fen, problem.last), legal: problem.legal };
    board.cancelPremove();
    board.show({ view, orientation, movable, onMove: (san) => this.judge(san) });
    const pointed =
      stage === "shown" ? problem.line[0] : tried?.fen ? tried.refutation?.[0] : tried;
    const squares = pointed && squaresOf(pointed);
    board.point(squares ? [arrow(squares, stage === "shown" ? "green" : "red")] : []);
    this.field.showFor(view.fen);
  }
}
