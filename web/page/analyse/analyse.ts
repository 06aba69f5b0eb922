// Analysing a position or a game, with variations.

import { type App, Mode } from "../mode.ts";
import type { Analysis, Color, Study, View } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { arrow } from "../ui/board.ts";
import { tool } from "../ui/buttons.ts";
import { announce, box, element, saveFile } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { Opener } from "../ui/opener.ts";
import { spoken } from "../ui/words.ts";
import { Lines } from "./lines.ts";

/** The first few iterations come faster than anyone reads, and swing the bar about. */
const FIRST_DEPTH_SHOWN = 6;
/** A screen reader hears the verdict once, at this depth. */
const DEPTH_ANNOUNCED = 16;

interface Stored {
  pgn: string;
  path: string[];
  orientation: Color;
}

export class Analyse extends Mode {
  private isOpening = false;
  /** The game whose last position the engine is on. */
  private analysed = "";
  /** What the last deletion or new start replaced. */
  private discarded: { study: Study; path: string[] } | undefined;
  private readonly lines = new Lines((moves) => this.add(moves.map((step) => step.san)));
  private readonly fen = element("input", {
    className: "fen",
    readOnly: true,
    "aria-label": "FEN of the position",
  });
  private readonly opener = new Opener(this.app.rules, {
    id: "analyse-text",
    heading: "Open a game or a position",
    label: "Paste a PGN or a FEN",
    action: "Analyse",
    onOpen: (study) => this.open(study, [], this.orientation),
    onCancel: () => this.setOpening(false),
  });
  private readonly tools = {
    open: tool("open", "Open", () => this.setOpening(true)),
    clear: tool("plus", "New", () => this.open(this.blankStudy(), [], "white")),
    cut: tool("remove", "Delete", () => this.cut()),
    undo: tool("undo", "Restore", () => this.undo()),
    download: tool("download", "PGN", () => saveFile("rocada-analysis.pgn", this.cursor.study.pgn)),
    review: tool("review", "Review", () => this.app.review(this.cursor.study, this.orientation)),
  };
  private readonly page = box(
    "page",
    this.lines.node,
    this.moveList.node,
    this.stepper,
    box("toolbar", ...Object.values(this.tools)),
    moveField("analyse-move", (text) =>
      this.add([this.app.rules.ask("move", { game: this.cursor.game, text })]),
    ),
    this.fen,
  );

  constructor(app: App) {
    super(app, "Move a piece, or open a game or a position.");
    this.tools.cut.title = "Delete this move and those after it";
    this.tools.undo.title = "Bring back what was last deleted or replaced";
    this.lines.switch.onchange = () => {
      this.analysed = "";
      this.render();
    };
    this.fen.onfocus = () => this.fen.select();
    restore<Stored>("analysis", ({ pgn, path, orientation }) => {
      this.cursor.load(app.rules.ask("add", { pgn, path }), path);
      this.orientation = orientation;
    });
  }

  override leave(): void {
    super.leave();
    this.analysed = "";
  }

  open(study: Study, path: string[], orientation: Color): void {
    this.orientation = orientation;
    this.replace(study, path);
  }

  openFile(file: File): void {
    this.setOpening(true);
    void this.opener.openFile(file);
  }

  protected render(): void {
    const { study, path } = this.cursor;
    store("analysis", { pgn: study.pgn, path, orientation: this.orientation } satisfies Stored);
    if (!this.isActive) return;
    const view = this.view();
    this.showPage(this.isOpening ? this.opener.node : this.page);
    this.showBoard({
      view,
      movable: view.turn,
      mark: this.cursor.ply?.mark,
      onMove: (san) => this.add([san]),
    });
    this.fen.value = view.fen;
    this.tools.cut.disabled = path.length === 0;
    this.tools.undo.disabled = !this.discarded;
    this.tools.review.disabled = study.line.plies.length === 0;
    this.analyse(view);
  }

  private analyse({ outcome, legal }: View): void {
    const { board, thinker } = this.app;
    const { game } = this.cursor;
    const isOn = this.lines.switch.checked;
    const subject = JSON.stringify(game);
    if (subject === this.analysed) return;
    // The bar stays where it is until there is a new score, so that it does not jump at each step.
    if (!this.analysed) board.showScore(isOn ? { text: "", chances: 50 } : undefined);
    this.analysed = subject;
    const signal = this.tasks.next();
    board.point([]);
    if (!isOn) {
      this.lines.showState("The engine is off");
    } else if (outcome && legal.length === 0) {
      const [text, chances] = (
        { white: ["1-0", 100], black: ["0-1", 0], none: ["½-½", 50] } as const
      )[outcome.winner ?? "none"];
      this.lines.showOutcome(outcome, text);
      board.showScore({ text, chances });
    } else {
      this.lines.showState("Thinking…");
      thinker.start(
        "analyse",
        { game },
        {
          signal,
          progress: (analysis) => {
            if (analysis.depth >= FIRST_DEPTH_SHOWN) this.show(analysis, false);
          },
          done: (analysis) => this.show(analysis, true),
        },
      );
    }
  }

  private show(analysis: Analysis, isFinished: boolean): void {
    const [best] = analysis.lines;
    this.lines.show(analysis, isFinished);
    this.app.board.showScore(best?.score);
    this.app.board.point(
      analysis.lines.flatMap(({ moves: [first] }, rank) =>
        first
          ? [rank === 0 ? arrow(first, "blue", 12) : arrow(first, "paleBlue", 10 - 2 * rank)]
          : [],
      ),
    );
    if (analysis.depth === DEPTH_ANNOUNCED && best?.moves[0]) {
      announce(`Score ${best.score.text}. Best: ${spoken(best.moves[0].san)}.`);
    }
  }

  private setOpening(isOpening: boolean): void {
    this.isOpening = isOpening;
    this.render();
    if (isOpening) this.opener.focus();
  }

  private add(moves: string[]): void {
    const path = [...this.cursor.path, ...moves];
    this.cursor.load(this.app.rules.ask("add", { pgn: this.cursor.study.pgn, path }), path);
    this.moved();
  }

  private cut(): void {
    const { study, path } = this.cursor;
    this.replace(this.app.rules.ask("cut", { pgn: study.pgn, path }), path.slice(0, -1));
  }

  private undo(): void {
    if (this.discarded) this.replace(this.discarded.study, this.discarded.path);
  }

  private replace(study: Study, path: string[]): void {
    if (this.cursor.study.pgn !== this.blankStudy().pgn)
      this.discarded = { study: this.cursor.study, path: this.cursor.path };
    this.cursor.load(study, path);
    this.setOpening(false);
  }
}
