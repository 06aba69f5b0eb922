// The list of every game that was played, opened or analysed.

import { offerImport } from "../import/import.ts";
import type { App, Screen } from "../mode.ts";
import { QueueBar } from "../review/queue-bar.ts";
import type { Color } from "../rocada/types.ts";
import { button, iconButton } from "../ui/buttons.ts";
import { confirmFirst } from "../ui/dialog.ts";
import { announce, box, element, fill, span } from "../ui/dom.ts";
import { gameSummary, matches, titleOf } from "../ui/game-summary.ts";
import { isUnfinished, type SavedGame } from "./database.ts";
import { exportAll, exportGames } from "./export.ts";
import { DAYS_DELETED } from "./library.ts";

const ROWS_AT_ONCE = 50;

export class MyGames implements Screen {
  readonly panel = element("section", { className: "panel library", hidden: true, tabIndex: -1 });
  private readonly app: App;
  private readonly heading = element("h2");
  private readonly search = element("input", {
    type: "search",
    placeholder: "Player, event, date or opening",
    "aria-label": "Search my games",
  });
  private readonly list = element("ul");
  private readonly note = element("p", { className: "note" });
  private readonly buttons = {
    import: button("Import", () => offerImport(this.app)),
    exportAll: button("Export all", () => exportAll(this.app)),
    erase: button("Erase all", () => this.erase()),
    bin: button("", () => this.showBin(!this.isBinShown), "quiet"),
  };
  private readonly more = button("Show more", () => {
    this.rowsShown += ROWS_AT_ONCE;
    this.render();
  });
  private readonly queue: QueueBar;
  private rowsShown = ROWS_AT_ONCE;
  private isBinShown = false;
  /** These keep their places in the list, each with its Undo. */
  private readonly justDeleted = new Set<string>();
  /** Rows are kept while they look the same, so that a save loses no focus and no click. */
  private rows = new Map<string, HTMLElement>();

  constructor(app: App) {
    this.app = app;
    this.queue = new QueueBar(app);
    const top = box("top", this.heading, box("buttons", ...Object.values(this.buttons)));
    fill(this.panel, top, this.search, this.queue.node, this.list, this.more, this.note);
    this.search.oninput = () => {
      this.rowsShown = ROWS_AT_ONCE;
      this.render();
    };
    app.games.listen(() => this.render());
    app.reviewer.listen(() => this.render());
  }

  enter(): void {
    this.panel.hidden = false;
    this.showBin(false);
  }

  leave(): void {
    this.panel.hidden = true;
  }

  private showBin(isShown: boolean): void {
    [this.isBinShown, this.rowsShown] = [isShown, ROWS_AT_ONCE];
    this.justDeleted.clear();
    this.render();
  }

  private render(): void {
    if (this.panel.hidden) return;
    const { all } = this.app.games;
    const deleted = all.filter((game) => game.deleted);
    const listed = this.isBinShown
      ? deleted
      : all.filter((game) => !game.deleted || this.justDeleted.has(game.id));
    const found = listed.filter((game) => matches(game.heading, this.search.value));
    const { exportAll, erase, bin } = this.buttons;
    this.heading.textContent = this.isBinShown ? "Deleted games" : "My games";
    [exportAll.hidden, erase.hidden] = [this.isBinShown, !this.isBinShown];
    [exportAll.disabled, erase.disabled] = [all.length === deleted.length, deleted.length === 0];
    bin.textContent = this.isBinShown ? "Back" : `Deleted (${deleted.length})`;
    bin.disabled = !this.isBinShown && deleted.length === 0;
    this.buttons.import.hidden = this.isBinShown;
    this.queue.show(found.filter((game) => !game.deleted && !isUnfinished(game)));
    this.more.hidden = found.length <= this.rowsShown;
    this.note.textContent = this.remark(listed.length, found.length);
    this.showRows(found.slice(0, this.rowsShown));
  }

  private remark(listed: number, found: number): string {
    if (listed > 0 && found === 0) return "No game matches.";
    if (this.isBinShown) return `A deleted game is erased after ${DAYS_DELETED} days.`;
    if (listed === 0) return "Every game that you play, open or import will be kept here.";
    return "They are kept in this browser only. Export them to have a copy.";
  }

  private showRows(games: SavedGame[]): void {
    const focused = [...this.list.children].findIndex((row) => row.matches(":focus-within"));
    const rows = games.map((game): [string, HTMLElement] => {
      const { id, writer, changed, deleted } = game;
      const key = [id, writer, changed, deleted, this.state(game)].join();
      return [key, this.rows.get(key) ?? this.row(game)];
    });
    this.rows = new Map(rows);
    const nodes = [...this.rows.values()];
    const { children } = this.list;
    if (nodes.length === children.length && nodes.every((it, at) => it === children[at])) return;
    fill(this.list, ...nodes);
    if (focused >= 0) (nodes[focused]?.querySelector("button") ?? this.panel).focus();
  }

  private state(game: SavedGame): string | undefined {
    const state = this.app.reviewer.stateOf(game.id);
    if (state) return state === "running" ? "Being reviewed…" : "To be reviewed";
    return this.app.games.hasAnyReview(game) ? "Reviewed" : undefined;
  }

  private row(game: SavedGame): HTMLElement {
    const { app } = this;
    const summary = gameSummary(game.heading, game.deleted ? "Deleted" : this.state(game));
    if (game.deleted) {
      const restore = button(this.isBinShown ? "Restore" : "Undo", () =>
        this.setDeleted(game, false),
      );
      return element("li", { className: "deleted" }, span("game", ...summary), restore);
    }
    const side = (): Color => app.pupil.sideOf(game);
    const review = iconButton("review", "Review", () => app.review(game, side()));
    review.disabled = game.heading.plies === 0;
    const onclick = (): void => app.analyse(game, side());
    const tools = box(
      "toolbar",
      isUnfinished(game) && iconButton("play", "Continue", () => app.play(game)),
      review,
      iconButton("download", "Export", () => void exportGames(app, "rocada-game.pgn", [game])),
      iconButton("remove", "Delete", () => this.setDeleted(game, true)),
    );
    const open = element("button", { className: "game", title: "Analyse", onclick }, ...summary);
    return element("li", {}, open, tools);
  }

  private setDeleted(game: SavedGame, isDeleted: boolean): void {
    this.justDeleted.add(game.id);
    this.app.games.setDeleted(game, isDeleted);
    announce(`${isDeleted ? "Deleted" : "Restored"}: ${titleOf(game.heading)}.`);
  }

  private erase(): void {
    const { games } = this.app;
    confirmFirst("Erase the deleted games for good?", "Erase", () => {
      // That may have made room for what could not be saved.
      void games.erase(Date.now()).then(() => games.flush());
      this.panel.focus();
    });
  }
}
