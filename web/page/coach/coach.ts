// One player's games: their reviews, their sum, and the way to the drill.

import { reviewKey } from "../games/database.ts";
import { offerImport } from "../import/import.ts";
import { Latest } from "../latest.ts";
import type { App, Screen } from "../mode.ts";
import { QueueBar } from "../review/queue-bar.ts";
import { button } from "../ui/buttons.ts";
import { box, element, fill } from "../ui/dom.ts";
import { counted } from "../ui/words.ts";
import { recordView } from "../viewer/record.ts";
import type { Findings } from "./pupil.ts";

const NAMES_OFFERED = 30;

export class Coach implements Screen {
  readonly panel = element("section", { className: "panel library", hidden: true, tabIndex: -1 });
  private readonly app: App;
  private readonly tasks = new Latest();
  private readonly chooser = element("select", { "aria-label": "Player" });
  private readonly queue: QueueBar;
  private readonly drill = button("", () => (location.hash = "drill"), "primary");
  private readonly record = box("");
  private readonly note = element("p", { className: "note" });
  /** What the chooser and the record were last made from. */
  private made = { names: "", reviews: "" };

  constructor(app: App) {
    this.app = app;
    this.queue = new QueueBar(app);
    const importer = button("Import games", () => offerImport(app));
    const top = box("top", element("h2", {}, "Coach"), importer);
    fill(this.panel, top, this.chooser, this.queue.node, this.drill, this.record, this.note);
    this.chooser.onchange = () => {
      app.pupil.choose(this.chooser.value);
      this.render();
    };
    app.games.listen(() => this.render());
    app.reviewer.listen(() => this.render());
    app.thinker.watch(() => this.render());
  }

  enter(): void {
    this.panel.hidden = false;
    this.show(undefined);
    this.render();
  }

  leave(): void {
    this.panel.hidden = true;
    this.tasks.next();
    this.made.reviews = "";
  }

  render(): void {
    if (this.panel.hidden) return;
    const { pupil, games } = this.app;
    const { name, ownGames } = pupil;
    const reviewed = ownGames.filter((game) => games.isReviewed(game));
    this.offerNames(name);
    this.queue.show(ownGames);
    this.note.textContent = !name
      ? "Import your games from Lichess or Chess.com, or play one here. Rocada reviews them, " +
        "shows what you get wrong most often, and sets your own mistakes as puzzles."
      : reviewed.length === 0
        ? "The summary and the drill appear once a game is reviewed."
        : "";
    const reviews = [name, ...reviewed.map(reviewKey)].join();
    if (reviews === this.made.reviews) return;
    this.made.reviews = reviews;
    const signal = this.tasks.next();
    if (reviewed.length === 0) this.show(undefined);
    else void pupil.consult(this.app, signal, (findings) => this.show(findings));
  }

  private offerNames(chosen: string | undefined): void {
    const names = this.app.pupil.names.filter(
      ([name], at) => at < NAMES_OFFERED || name === chosen,
    );
    const made = JSON.stringify([chosen, names]);
    if (made === this.made.names) return;
    this.made.names = made;
    const options = names.map(
      ([name, games]) =>
        new Option(`${name} (${counted(games, "game")})`, name, false, name === chosen),
    );
    fill(this.chooser, ...options);
    this.chooser.hidden = !chosen;
  }

  private show(findings: Findings | undefined): void {
    const puzzles = findings?.puzzles.length ?? 0;
    this.drill.hidden = puzzles === 0;
    this.drill.textContent = `Drill the mistakes: ${counted(puzzles, "puzzle")}`;
    fill(this.record, findings && recordView(findings.record));
  }
}
