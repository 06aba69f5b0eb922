// The explained review of a game, with a second try at each error.

import { mainLine } from "../cursor.ts";
import { type App, Mode } from "../mode.ts";
import { Refusal } from "../rocada/rules.ts";
import type { Color, MoveReview, Review as Findings, Step, Study } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { arrow } from "../ui/board.ts";
import { button, tool } from "../ui/buttons.ts";
import { announce, box, type Child, element, fill, saveFile, span } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { moveLinks } from "../ui/move-list.ts";
import { Opener } from "../ui/opener.ts";
import { MARKS } from "../ui/words.ts";
import { Graph } from "./graph.ts";
import { summaryTable } from "./summary.ts";

interface Stored {
  study: Study;
  findings: Findings | undefined;
  orientation: Color;
}

/** A second try at the move under review, with its judgement once that has come. */
interface Attempt {
  judged?: MoveReview;
}

export class Review extends Mode {
  private study: Study | undefined;
  private findings: Findings | undefined;
  private isOpening = true;
  /** The index of the move under review. The board may have left it for one of its lines. */
  private index = -1;
  private attempt: Attempt | undefined;
  private readonly opener = new Opener(this.app.rules, {
    id: "review-text",
    heading: "Review a game",
    label: "Paste its PGN, and Rocada will explain each mistake",
    action: "Review",
    onOpen: (study) => this.open(study, study.white.name === "Rocada" ? "black" : "white"),
    onCancel: () => this.setOpening(false),
  });
  private readonly progress = element("progress", { "aria-label": "Moves reviewed" });
  private readonly count = element("p");
  private readonly waiting = box(
    "form",
    element("h2", {}, "Reviewing the game…"),
    this.progress,
    this.count,
    box(
      "buttons",
      button("Cancel", () => this.setOpening(true)),
    ),
  );
  private readonly graph = new Graph((plies) => this.jump(plies));
  private readonly card = element("div", { className: "card verdict", tabIndex: -1 });
  private readonly field = moveField("review-move", (text) => {
    this.judge(
      this.app.rules.ask("move", { game: { ...this.cursor.game, moves: this.before }, text }),
    );
  });
  private readonly nextError = tool("next", "Next error", () => this.jump(this.followingError + 1));
  private readonly page = box(
    "page",
    this.card,
    this.field,
    this.graph.node,
    this.moveList.node,
    this.stepper,
    box(
      "toolbar",
      tool("open", "Open", () => this.setOpening(true)),
      tool("search", "Analyse", () => this.analyse()),
      tool("download", "PGN", () => saveFile("rocada-review.pgn", this.findings?.pgn ?? "")),
      this.nextError,
    ),
  );

  constructor(app: App) {
    super(app, "");
    restore<Stored>("review", ({ study, findings, orientation }) => {
      this.load(study, findings);
      this.orientation = orientation;
    });
  }

  override enter(): void {
    super.enter();
    this.begin();
  }

  override leave(): void {
    super.leave();
    if (this.attempt) this.retry();
  }

  open(study: Study, orientation: Color): void {
    if (study.line.plies.length === 0) throw new Refusal("there is no move to review");
    this.orientation = orientation;
    this.load(study, study.pgn === this.study?.pgn ? this.findings : undefined);
    this.setOpening(false);
  }

  openFile(file: File): void {
    this.setOpening(true);
    void this.opener.openFile(file);
  }

  protected override moved(): void {
    if (this.attempt) this.tasks.next();
    this.attempt = undefined;
    if (this.cursor.ply || this.cursor.path.length === 0) this.index = this.cursor.path.length - 1;
    super.moved();
    const comment = this.cursor.ply && this.current?.comment;
    if (comment) announce(comment);
  }

  protected render(): void {
    if (!this.isActive) return;
    const { board } = this.app;
    const [view, move, { ply, path }] = [this.view(), this.current, this.cursor];
    const isGuessing = this.attempt !== undefined && path.length === this.index;
    const shown = this.attempt ? this.attempt.judged : ply && move;
    const hadFocus = this.card.contains(document.activeElement);
    this.showPage(this.isOpening ? this.opener.node : this.findings ? this.page : this.waiting);
    this.opener.cancel.hidden = !this.study;
    fill(this.card, ...this.verdict());
    if (hadFocus) this.card.focus({ preventScroll: true });
    this.field.hidden = !this.attempt;
    this.nextError.disabled = this.followingError < 0;
    this.graph.point(this.index + 1);
    const movable = isGuessing ? view.turn : undefined;
    this.showBoard({ view, movable, mark: shown?.mark, onMove: (san) => this.judge(san) });

    const isOnBetterLine = !shown && move && path[this.index] !== move.move.san;
    board.showScore(
      shown?.after ??
        (isOnBetterLine ? move.before : move?.after) ??
        this.findings?.moves[0]?.before,
    );
    const arrows = [
      isGuessing && move && arrow(move.move, "paleRed"),
      !this.attempt && shown?.better[0] && arrow(shown.better[0], "green"),
      shown?.refutation[0] && arrow(shown.refutation[0], "red"),
    ];
    board.point(arrows.flatMap((shape) => (shape ? [shape] : [])));
  }

  private get current(): MoveReview | undefined {
    return this.findings?.moves[this.index];
  }

  /** The path to the position in which the move under review was played. */
  private get before(): string[] {
    return mainLine(this.cursor.study).slice(0, this.index);
  }

  private get followingError(): number {
    return (
      this.findings?.moves.findIndex((move, index) => index > this.index && move.isError) ?? -1
    );
  }

  private verdict(): Child[] {
    const move = this.current;
    if (!this.findings) return [];
    if (!move) return [summaryTable(this.cursor.study, this.findings)];
    if (this.attempt) return this.secondTry(move, this.attempt);
    const comment = move.comment ?? (move.isBest ? "The best move." : "A sound move.");
    return [
      title(move),
      element(
        "p",
        {},
        comment,
        move.isError && move.isHurried && " It was played with little time left.",
      ),
      this.line("Reply", [...this.before, move.move.san], move.refutation),
      this.line("Better", this.before, move.better),
      move.isError &&
        box(
          "buttons",
          button("Try again", () => this.retry(), "primary"),
        ),
    ];
  }

  private secondTry(move: MoveReview, { judged }: Attempt): Child[] {
    const answer = button("Show the answer", () => this.jump(this.index + 1));
    if (!judged) {
      const task = `Find a better move for ${move.side} than ${move.move.san}.`;
      const text = this.cursor.path.length === this.index ? task : "Checking your move…";
      return [element("h2", {}, "Try again"), element("p", {}, text), box("buttons", answer)];
    }
    const onward =
      this.followingError < 0
        ? button("Back to the summary", () => this.jump(0), "primary")
        : button("Next error", () => this.jump(this.followingError + 1), "primary");
    const buttons = judged.isError
      ? [button("Try again", () => this.retry(), "primary"), answer]
      : [onward];
    return [title(judged), element("p", {}, feedback(judged, move)), box("buttons", ...buttons)];
  }

  private line(name: string, from: string[], steps: Step[]): Child {
    const whole = [...from, ...steps.map((step) => step.san)];
    const { path } = this.cursor;
    const isOnIt = path.every((san, index) => san === whole[index]);
    const onPick = (count: number): void => {
      this.cursor.go(whole.slice(0, from.length + count), whole);
      super.moved();
    };
    const links = moveLinks(steps, onPick, isOnIt ? path.length - from.length : 0);
    return (
      steps.length > 0 &&
      box(
        "line wrapping",
        button(name, () => onPick(1), "small"),
        ...links,
      )
    );
  }

  private jump(plies: number): void {
    this.cursor.go(mainLine(this.cursor.study).slice(0, plies));
    this.moved();
  }

  private retry(): void {
    this.attempt = {};
    this.cursor.go(this.before);
    this.render();
    announce(this.card.querySelector("p")?.textContent ?? "");
  }

  private judge(san: string): void {
    const move = this.current;
    if (!move) return;
    const done = (judged: MoveReview): void => {
      this.attempt = { judged };
      this.render();
      announce(feedback(judged, move));
    };
    this.attempt = {};
    this.cursor.go([...this.before, san]);
    this.render();
    const signal = this.tasks.next();
    // A second search must not contradict the review about the two moves that it has named.
    if (san === move.move.san) done(move);
    else if (san === move.better[0]?.san) done(asBest(move, move.better[0]));
    else this.app.thinker.start("judge", { game: this.cursor.game }, { signal, done });
  }

  private analyse(): void {
    if (!this.findings) return;
    const { path } = this.cursor;
    this.app.analyse(
      this.app.rules.ask("add", { pgn: this.findings.pgn, path }),
      path,
      this.orientation,
    );
  }

  private setOpening(isOpening: boolean): void {
    this.isOpening = isOpening;
    this.begin();
    this.render();
    if (isOpening) this.opener.focus();
  }

  /** Starts the review, if one is due. */
  private begin(): void {
    const [study, signal] = [this.study, this.tasks.next()];
    if (!study || this.findings || this.isOpening || !this.isActive) return;
    const progress = ({ done, total }: { done: number; total: number }): void => {
      [this.progress.max, this.progress.value] = [total, done];
      this.count.textContent = `${done} of ${total} moves`;
    };
    const done = (findings: Findings): void => {
      this.load(study, findings);
      this.render();
      announce("The review is ready.");
    };
    progress({ done: 0, total: study.line.plies.length });
    this.app.thinker.start("review", { pgn: study.pgn }, { signal, progress, done });
  }

  /** The move list gets the main line alone, with the review's marks. */
  private load(study: Study, findings: Findings | undefined): void {
    const plies = study.line.plies.map((ply, index) => ({
      ...ply,
      mark: findings?.moves[index]?.mark ?? null,
      variations: [],
    }));
    this.cursor.load({ ...study, line: { ...study.line, plies } }, []);
    if (findings) this.graph.draw(findings.moves);
    [this.study, this.findings, this.index, this.attempt, this.isOpening] = [
      study,
      findings,
      -1,
      undefined,
      false,
    ];
    store("review", { study, findings, orientation: this.orientation } satisfies Stored);
  }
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

function asBest(played: MoveReview, move: Step): MoveReview {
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

function feedback(judged: MoveReview, played: MoveReview): string {
  if (!judged.isError)
    return judged.isBest ? "Right: that is the best move." : "Good: that move is sound too.";
  const opening =
    judged.move.san === played.move.san ? "That is the move of the game." : "Not that either.";
  return judged.claim ? `${opening} ${judged.claim}.` : opening;
}
