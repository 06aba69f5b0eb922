// What playing, analysing and reviewing have in common: a game to step through on the one board.

import { opposite } from "@lichess-org/chessground/util";

import { Cursor, type Direction } from "./cursor.ts";
import type { SavedGame } from "./games/database.ts";
import type { Library } from "./games/library.ts";
import type { Reviewer } from "./review/reviewer.ts";
import type { Rules } from "./rocada/rules.ts";
import { Latest, type Thinker } from "./rocada/thinker.ts";
import type { Color, Study, View } from "./rocada/types.ts";
import type { Board, Scene } from "./ui/board.ts";
import { iconButton } from "./ui/buttons.ts";
import { announce, box, element } from "./ui/dom.ts";
import { MoveList } from "./ui/move-list.ts";
import { spoken } from "./ui/words.ts";

export interface App {
  rules: Rules;
  thinker: Thinker;
  board: Board;
  games: Library;
  reviewer: Reviewer;
  play(game: SavedGame): void;
  /** With `edited`, the game is changed to that at once. */
  analyse(game: SavedGame, orientation: Color, edited?: { study: Study; path: string[] }): void;
  review(game: SavedGame, orientation: Color): void;
}

export interface Screen {
  readonly panel: HTMLElement;
  enter(): void;
  leave(): void;
}

export abstract class Mode implements Screen {
  readonly panel = element("section", { className: "panel", hidden: true, tabIndex: -1 });
  protected readonly app: App;
  protected readonly cursor: Cursor;
  protected readonly moveList: MoveList;
  protected readonly tasks = new Latest();
  protected readonly stepper: HTMLElement;
  protected orientation: Color = "white";

  constructor(app: App, emptyText: string) {
    this.app = app;
    this.cursor = new Cursor(this.blankStudy());
    this.moveList = new MoveList(emptyText, (id) => {
      this.cursor.select(id);
      this.moved();
    });
    const stepButton = (
      direction: "first" | "previous" | "next" | "last",
      label: string,
    ): HTMLElement => iconButton(direction, label, () => this.step(direction));
    this.stepper = box(
      "toolbar stepper",
      iconButton("flip", "Flip the board", () => this.flip()),
      stepButton("first", "Go to the start"),
      stepButton("previous", "Previous move"),
      stepButton("next", "Next move"),
      stepButton("last", "Go to the end"),
    );
  }

  protected get isActive(): boolean {
    return !this.panel.hidden;
  }

  enter(): void {
    this.panel.hidden = false;
    this.app.board.cancelPremove();
    this.app.board.point([]);
    for (const bar of Object.values(this.app.board.players)) bar.showClock(undefined);
    this.render();
  }

  leave(): void {
    this.panel.hidden = true;
    this.tasks.next();
  }

  step(direction: Direction): void {
    if (this.cursor.step(direction)) this.moved();
  }

  flip(): void {
    this.orientation = opposite(this.orientation);
    this.render();
  }

  protected abstract render(): void;

  /** Follows every move of the cursor that the user makes. */
  protected moved(): void {
    this.render();
    this.announceMove();
  }

  protected announceMove(): void {
    const { last } = this.view();
    const pass = this.cursor.path.length ? "Pass" : "Start";
    announce(last ? `${last.number} ${spoken(last.san)}` : pass);
  }

  protected view(): View {
    return this.app.rules.ask("view", { game: this.cursor.game });
  }

  protected blankStudy(): Study {
    return this.app.rules.ask("study", { pgn: "*" });
  }

  protected showBoard(scene: Omit<Scene, "orientation">): void {
    const { board } = this.app;
    board.show({ ...scene, orientation: this.orientation });
    board.players.white.introduce(this.cursor.study.white);
    board.players.black.introduce(this.cursor.study.black);
    this.moveList.show(this.cursor);
  }

  /** Shows one of the panel's pages. A focus that this would hide goes to the panel. */
  protected showPage(page: HTMLElement): void {
    if (page.parentElement === this.panel) return;
    const hadFocus = this.panel.contains(document.activeElement);
    this.panel.replaceChildren(page);
    if (hadFocus) this.panel.focus({ preventScroll: true });
  }
}
