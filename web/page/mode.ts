// What the screens have in common.

import { opposite } from "@lichess-org/chessground/util";

import type { Pupil } from "./coach/pupil.ts";
import { Cursor } from "./cursor.ts";
import type { SavedGame } from "./games/database.ts";
import type { Library } from "./games/library.ts";
import { Latest } from "./latest.ts";
import type { Reviewer } from "./review/reviewer.ts";
import type { Rules } from "./rocada/rules.ts";
import type { Thinker } from "./rocada/thinker.ts";
import type { Color, Study, View } from "./rocada/types.ts";
import type { Board, Scene } from "./ui/board.ts";
import { announce, element } from "./ui/dom.ts";
import { MoveList } from "./ui/move-list.ts";
import { type Direction, stepper, steppingKeys, takeKey } from "./ui/stepping.ts";
import { spoken } from "./ui/words.ts";

export interface App {
  rules: Rules;
  thinker: Thinker;
  board: Board;
  games: Library;
  reviewer: Reviewer;
  pupil: Pupil;
  play(game: SavedGame): void;
  /** With `edited`, the game is changed to that at once. */
  analyse(game: SavedGame, orientation: Color, edited?: { study: Study; path: string[] }): void;
  review(game: SavedGame, orientation: Color, ply?: number): void;
  coach(name: string): void;
}

export interface Screen {
  readonly panel: HTMLElement;
  enter(): void;
  leave(): void;
  takeKey?(event: KeyboardEvent): void;
}

/** A screen that has the board while it is open. */
export abstract class BoardScreen implements Screen {
  readonly panel = element("section", { className: "panel", hidden: true, tabIndex: -1 });
  protected readonly app: App;
  protected readonly tasks = new Latest();

  constructor(app: App) {
    this.app = app;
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

  protected abstract render(): void;

  /** Shows one of the panel's pages. A focus that this would hide goes to the panel. */
  protected showPage(page: HTMLElement): void {
    if (page.parentElement === this.panel) return;
    const hadFocus = this.panel.contains(document.activeElement);
    this.panel.replaceChildren(page);
    if (hadFocus) this.panel.focus({ preventScroll: true });
  }
}

/** What playing and analysing have in common: a game to step through, under the library's rules. */
export abstract class Mode extends BoardScreen {
  protected readonly cursor = new Cursor(this.blankStudy());
  protected readonly moveList: MoveList;
  protected readonly opening = element("p", { className: "opening" });
  protected readonly stepper = stepper(this);
  protected orientation: Color = "white";

  constructor(app: App, emptyText: string) {
    super(app);
    this.moveList = new MoveList(emptyText, (id) => {
      this.cursor.select(id);
      this.moved();
    });
  }

  takeKey(event: KeyboardEvent): void {
    takeKey(event, this.panel, steppingKeys(this));
  }

  step(direction: Direction): void {
    if (this.cursor.step(direction)) this.moved();
  }

  flip(): void {
    this.orientation = opposite(this.orientation);
    this.render();
  }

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

  protected showBoard(scene: Omit<Scene, "orientation"> & { view: View }): void {
    const { board } = this.app;
    const { study, ply } = this.cursor;
    board.show({ ...scene, orientation: this.orientation });
    board.players.white.introduce(study.white);
    board.players.black.introduce(study.black);
    this.opening.textContent = this.opening.title = scene.view.opening ?? "";
    this.moveList.show(study.line, study.heading.result, ply?.id);
  }
}
