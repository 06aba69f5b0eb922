// Analysing a position or a game, with variations.

import { openBookmark, setBookmark } from "../games/bookmarks.ts";
import type { SavedGame } from "../games/database.ts";
import { Draft } from "../games/draft.ts";
import { fenTag, firstGame } from "../links.ts";
import { type App, Mode } from "../mode.ts";
import type { Analysis, Color, Study, View } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { arrow } from "../ui/board.ts";
import { button, enable, tool } from "../ui/buttons.ts";
import { announce, box, element, saveFile } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { Opener } from "../ui/opener.ts";
import { spoken } from "../ui/words.ts";
import { Editor } from "./editor.ts";
import { abridged, afterEdit, type Edits, NO_EDITS, travel, type Version } from "./edits.ts";
import { Lines } from "./lines.ts";
import { offerLinks } from "./share.ts";

/** The first few iterations come faster than anyone reads, and swing the bar about. */
const FIRST_DEPTH_SHOWN = 6;
/** A screen reader hears the verdict once, at this depth. */
const DEPTH_ANNOUNCED = 16;

const NOBODY = { name: null, rating: null };

export class Analyse extends Mode {
  private isOpening = false;
  /** The FEN in the editor, while that is open. */
  private arranged: string | null = null;
  /** The game whose last position the engine is on. */
  private analysed = "";
  private draft = new Draft(undefined, () => this.remember());
  /** An edit leaves a game against Rocada one that can be continued. */
  private sheet: SavedGame["sheet"];
  private edits = NO_EDITS;
  private readonly lines = new Lines((moves) => this.add(moves.map((step) => step.san)));
  private readonly fen = element("input", {
    className: "fen",
    readOnly: true,
    "aria-label": "FEN of the position",
  });
  private readonly opener = new Opener(this.app, {
    id: "analyse-text",
    heading: "Open a game or a position",
    label: "Paste a PGN or a FEN",
    action: "Analyse",
    onOpen: (study) => this.open(this.app.games.add(study), this.orientation),
    onCancel: () => this.setOpening(false),
  });
  private readonly tools = {
    open: tool("open", "Open", () => this.setOpening(true)),
    clear: tool("plus", "New", () => this.open(undefined, "white")),
    cut: tool("remove", "Delete", () => this.cut()),
    undo: tool("undo", "Undo", () => this.travel("undo")),
    redo: tool("redo", "Redo", () => this.travel("redo")),
    download: tool("download", "PGN", () => saveFile("rocada-analysis.pgn", this.cursor.study.pgn)),
    review: tool("review", "Review", () =>
      this.app.review(this.app.games.find(this.draft, this.cursor.study), this.orientation),
    ),
  };
  private readonly field = moveField("analyse-move", (text) =>
    this.add([this.app.rules.ask("move", { game: this.cursor.game, text })]),
  );
  private readonly page = box(
    "page",
    this.lines.node,
    this.opening,
    this.moveList.node,
    this.stepper,
    box("toolbar", ...Object.values(this.tools)),
    this.field.node,
    box(
      "position",
      this.fen,
      button("Set up", () => this.setUp(this.fen.value), "small"),
      button("Link", () => offerLinks(this.cursor, this.fen.value, this.orientation), "small"),
    ),
  );
  private readonly editor = new Editor(this.app.board, {
    change: (fen) => this.setUp(fen),
    done: (fen) =>
      this.open(this.app.games.add(firstGame(this.app.rules, fenTag(fen))), this.orientation),
    cancel: () => this.setUp(null),
    flip: () => this.flip(),
  });

  constructor(app: App) {
    super(app, "Move a piece, or open a game or a position.");
    this.tools.cut.title = "Delete this move and those after it";
    const restart = (): void => {
      this.analysed = "";
      this.render();
    };
    this.lines.switch.onchange = restart;
    app.thinker.watch(restart);
    this.fen.onfocus = () => this.fen.select();
    let arranged: string | null = null;
    restore<string | null>("arranged", (fen) => (arranged = fen));
    openBookmark("analyse", app.games, (game, { orientation, ply }) =>
      this.openAt(game, orientation, ply),
    );
    this.setUp(arranged);
  }

  override leave(): void {
    super.leave();
    this.analysed = "";
  }

  /** No `game` gives an empty board, which is saved from its first move on. */
  open(
    game: SavedGame | undefined,
    orientation: Color,
    edited?: { study: Study; path: string[] },
  ): void {
    this.cursor.load(game ? this.app.rules.ask("study", { pgn: game.pgn }) : this.blankStudy(), []);
    this.draft = new Draft(game, () => this.remember());
    [this.sheet, this.edits, this.orientation] = [
      game?.sheet,
      game?.edits ?? NO_EDITS,
      orientation,
    ];
    if (edited) this.edit(edited.study, edited.path);
    this.setUp(null);
    this.setOpening(false);
  }

  openAt(game: SavedGame, orientation: Color, ply: number | undefined): void {
    this.open(game, orientation);
    this.cursor.select(ply);
    this.render();
  }

  override takeKey(event: KeyboardEvent): void {
    super.takeKey(event);
    const isUndo = (event.ctrlKey || event.metaKey) && !event.altKey && /^z$/i.test(event.key);
    const fields = "dialog, textarea, .editor, .move-field input:not(:placeholder-shown)";
    if (!isUndo || (event.target as HTMLElement).closest(fields)) return;
    event.preventDefault();
    this.travel(event.shiftKey ? "redo" : "undo");
  }

  private travel(way: keyof Edits): void {
    const journey = travel(this.edits, way, this.version);
    if (!journey || this.isOpening || this.arranged !== null) return;
    const [{ pgn, ply }, edits] = journey;
    this.cursor.load(this.app.rules.ask("study", { pgn }), []);
    this.cursor.select(ply);
    this.save(edits);
    this.moved();
  }

  openFile(file: File): void {
    this.setOpening(true);
    void this.opener.openFile(file);
  }

  protected render(): void {
    if (!this.isActive) return;
    const { study, path } = this.cursor;
    this.remember();
    if (this.arranged !== null && !this.isOpening) {
      this.showEditor(this.arranged);
      return;
    }
    const view = this.view();
    this.showPage(this.isOpening ? this.opener.node : this.page);
    this.showBoard({
      view,
      movable: view.turn,
      mark: this.cursor.ply?.mark,
      onMove: (san) => this.add([san]),
    });
    this.fen.value = view.fen;
    this.field.showFor(view.fen);
    enable(this.tools.cut, path.length > 0);
    enable(this.tools.undo, this.edits.undo.length > 0);
    enable(this.tools.redo, this.edits.redo.length > 0);
    enable(this.tools.review, study.line.plies.length > 0);
    this.analyse(view);
  }

  private showEditor(fen: string): void {
    this.tasks.next();
    this.analysed = "";
    this.showPage(this.editor.node);
    for (const bar of Object.values(this.app.board.players)) bar.introduce(NOBODY);
    this.editor.show(fen, this.orientation);
  }

  private setUp(fen: string | null): void {
    if (fen !== this.arranged) store("arranged", fen, "tab");
    this.arranged = fen;
    this.render();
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
    this.lines.showDraw(legal.length > 0 ? outcome : null);
    if (!isOn) {
      this.lines.showState("The engine is off");
    } else if (outcome && legal.length === 0) {
      const [text, chances] = (
        { white: ["1-0", 100], black: ["0-1", 0], none: ["½-½", 50] } as const
      )[outcome.winner ?? "none"];
      this.lines.showOutcome(outcome, text);
      board.showScore({ text, chances });
    } else if (thinker.state !== "ready") {
      this.lines.showState(
        `The engine ${thinker.state === "failed" ? "cannot run" : "is loading…"}`,
      );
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
    this.edit(this.app.rules.ask("add", { pgn: this.cursor.study.pgn, path }), path);
    this.moved();
  }

  private cut(): void {
    const { study, ply, previous } = this.cursor;
    if (!ply) return;
    this.edit(this.app.rules.ask("cut", { pgn: study.pgn, id: ply.id }), []);
    // A path would not do: a variation can have the main line's, and the next Delete would cut that.
    this.cursor.select(previous?.id);
    this.moved();
  }

  private get version(): Version {
    return { pgn: this.cursor.study.pgn, ply: this.cursor.ply?.id };
  }

  /** Every change to the game but undo and redo goes through here. */
  private edit(study: Study, path: string[]): void {
    const replaced = this.version;
    if (study.pgn === replaced.pgn) {
      this.cursor.go(path);
    } else {
      this.cursor.load(study, path);
      this.save(afterEdit(this.edits, replaced));
    }
  }

  private save(edits: Edits): void {
    this.edits = edits;
    const content = { ...this.cursor.study, sheet: this.sheet, edits: abridged(edits) };
    this.app.games.save(this.draft, content);
  }

  private remember(): void {
    const { draft, orientation, cursor } = this;
    setBookmark("analyse", { id: draft.id, orientation, ply: cursor.ply?.id });
  }
}
