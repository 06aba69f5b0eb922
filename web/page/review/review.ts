// The explained review of a game, with a second try at each error.

import { mainLine } from "../cursor.ts";
import { openBookmark, setBookmark } from "../games/bookmarks.ts";
import { reviewKey, type SavedGame } from "../games/database.ts";
import { exportGames } from "../games/export.ts";
import { type App, Mode } from "../mode.ts";
import { Refusal } from "../rocada/rules.ts";
import type { Color, MoveReview, Review as Findings, Step, Study } from "../rocada/types.ts";
import { arrow } from "../ui/board.ts";
import { button, enable, tool } from "../ui/buttons.ts";
import { announce, box, type Child, element, fill } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { moveLinks } from "../ui/move-list.ts";
import { Opener } from "../ui/opener.ts";
import { Graph } from "./graph.ts";
import { summaryTable } from "./summary.ts";
import { asBest, challenge, feedback, judgement, verdict, type Ways } from "./verdict.ts";
import { Waiting } from "./waiting.ts";

/** A second try at the move under review, with its judgement once that has come. */
interface Attempt {
  judged?: MoveReview;
}

export class Review extends Mode {
  private id: string | undefined;
  /** The game that Cancel goes back to. */
  private lastShown: string | undefined;
  /** That of the review which the board is set up for. */
  private key: string | undefined;
  private findings: Findings | undefined;
  private isOpening = false;
  /** The index of the move under review. The board may have left it for one of its lines. */
  private index = -1;
  private attempt: Attempt | undefined;
  private readonly opener = new Opener(this.app.rules, {
    id: "review-text",
    heading: "Review a game",
    label: "Paste its PGN, and Rocada will explain each mistake",
    action: "Review",
    onOpen: (study) => {
      if (study.line.plies.length === 0) throw new Refusal("there is no move to review");
      this.open(this.app.games.add(study), study.white.name === "Rocada" ? "black" : "white");
    },
    onCancel: () => this.setOpening(false),
  });
  private readonly waiting = new Waiting(() => this.cancel());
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
    this.field.node,
    this.graph.node,
    this.moveList.node,
    this.stepper,
    box(
      "toolbar errands",
      tool("open", "Open", () => this.setOpening(true)),
      tool("search", "Analyse", () => this.analyse()),
      tool("download", "PGN", () => this.download()),
      this.nextError,
    ),
  );

  constructor(app: App) {
    super(app, "");
    openBookmark("review", app.games, ({ id }, { orientation }) => {
      [this.id, this.orientation] = [id, orientation];
    });
    app.games.listen(() => this.follow());
    app.reviewer.listen(() => this.showProgress());
    app.thinker.watch(() => this.showProgress());
  }

  override enter(): void {
    super.enter();
    this.follow();
  }

  override leave(): void {
    super.leave();
    if (this.attempt) this.retry();
  }

  open({ id }: SavedGame, orientation: Color): void {
    [this.id, this.orientation, this.isOpening] = [id, orientation, false];
    setBookmark("review", { id, orientation });
    this.follow();
    this.render();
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
    const page = this.findings ? this.page : this.waiting.node;
    this.showPage(this.isOpening || !this.key ? this.opener.node : page);
    this.opener.cancel.hidden = !this.key;
    fill(this.card, ...this.cardContent());
    if (hadFocus) this.card.focus({ preventScroll: true });
    this.field.node.hidden = !this.attempt;
    this.field.showFor(view.fen);
    enable(this.nextError, this.followingError >= 0);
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

  private get game(): SavedGame | undefined {
    const game = this.app.games.get(this.id);
    return game?.heading.plies ? game : undefined;
  }

  private cardContent(): Child[] {
    const { current: move, attempt, index, followingError } = this;
    if (!this.findings) return [];
    if (!move) return [summaryTable(this.cursor.study, this.findings)];
    const ways: Ways = {
      retry: () => this.retry(),
      showAnswer: () => this.jump(index + 1),
      onward: [
        followingError < 0 ? "Back to the summary" : "Next error",
        () => this.jump(followingError + 1),
      ],
    };
    if (attempt?.judged) return judgement(attempt.judged, move, ways);
    if (attempt) return challenge(move, this.cursor.path.length > index, ways);
    const reply = this.line("Reply", [...this.before, move.move.san], move.refutation);
    return verdict(move, [reply, this.line("Better", this.before, move.better)], ways);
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
    const { game, findings, cursor, app } = this;
    if (!game || !findings) return;
    const pgn = app.rules.ask("annotated", { pgn: game.pgn, review: findings.pgn });
    const study = app.rules.ask("add", { pgn, path: cursor.path });
    app.analyse(game, this.orientation, { study, path: cursor.path });
  }

  private download(): void {
    if (this.game) void exportGames(this.app, "rocada-review.pgn", [this.game]);
  }

  private setOpening(isOpening: boolean): void {
    this.isOpening = isOpening;
    this.render();
    if (isOpening) this.opener.focus();
  }

  private cancel(): void {
    this.app.reviewer.cancel(this.id);
    this.id = this.lastShown === this.id ? undefined : this.lastShown;
    setBookmark("review", { id: this.id, orientation: this.orientation });
    this.follow();
    this.setOpening(true);
  }

  /** Keeps up with the saved game: shows its review, or has one made. */
  private follow(): void {
    if (!this.isActive) return;
    const { game, app } = this;
    const key = game && reviewKey(game);
    if (key !== this.key) {
      this.key = key;
      this.load(game ? app.rules.ask("study", { pgn: game.pgn }) : this.blankStudy(), undefined);
    }
    if (!game || this.findings) return;
    if (!app.games.isReviewed(game)) app.reviewer.request(game.id);
    this.showProgress();
    void app.games.review(game).then((findings) => {
      if (!findings || key !== this.key || this.findings) return;
      this.lastShown = game.id;
      this.load(this.cursor.study, findings);
      announce("The review is ready.");
    });
  }

  private showProgress(): void {
    const { reviewer, thinker } = this.app;
    this.waiting.show(reviewer.pliesDone, this.cursor.study.heading.plies, thinker.state);
  }

  /** The move list gets the main line alone, with the review's marks. */
  private load(study: Study, findings: Findings | undefined): void {
    const plies = study.line.plies.map((ply, index) => ({
      ...ply,
      mark: findings?.moves[index]?.mark ?? null,
      variations: [],
    }));
    this.tasks.next();
    this.cursor.load({ ...study, line: { ...study.line, plies } }, []);
    if (findings) this.graph.draw(findings.moves);
    [this.findings, this.index, this.attempt] = [findings, -1, undefined];
    this.render();
  }
}
