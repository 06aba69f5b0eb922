// One player's games: their reviews, their sum, and the way to the drill.

import { offerImport } from "../import/import.ts";
import type { App, Screen } from "../mode.ts";
import { QueueBar } from "../review/queue-bar.ts";
import { button } from "../ui/buttons.ts";
import { box, element, fill } from "../ui/dom.ts";
import { counted } from "../ui/words.ts";
import { recordView } from "../viewer/record.ts";
import { type Sum, Tally } from "./tally.ts";

const NAMES_OFFERED = 30;
const INVITATION =
  "Import your games from Lichess or Chess.com, or play one here. Rocada reviews them, " +
  "shows what you get wrong most often, and sets your own mistakes as puzzles.";

export class Coach implements Screen {
  readonly panel = element("section", { className: "panel library", hidden: true, tabIndex: -1 });
  private readonly app: App;
  private readonly tally: Tally;
  private readonly chooser = element("select", { "aria-label": "Player" });
  private readonly queue: QueueBar;
  private readonly drill = button("", () => (location.hash = "drill"), "primary");
  private readonly record = box("");
  private readonly note = element("p", { className: "note" });
  /** What the chooser and the record were last made from. */
  private readonly made: { names?: string; sum?: Sum } = {};

  constructor(app: App) {
    this.app = app;
    this.tally = new Tally(app, () => this.showSum());
    this.queue = new QueueBar(app);
    const importer = button("Import games", () => offerImport(app));
    const top = box("top", element("h2", {}, "Coach"), importer);
    fill(this.panel, top, this.chooser, this.queue.node, this.drill, this.note, this.record);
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
    this.render();
  }

  leave(): void {
    this.panel.hidden = true;
  }

  render(): void {
    if (this.panel.hidden) return;
    const { name, ownGames, reviewed } = this.app.pupil;
    this.offerNames(name);
    this.queue.show(ownGames);
    void this.tally.count(reviewed, () => !this.panel.hidden);
    this.showSum();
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

  private showSum(): void {
    const { sum } = this.tally;
    this.note.textContent = this.remark();
    this.drill.hidden = !sum?.puzzles;
    this.drill.textContent = `Drill the mistakes: ${counted(sum?.puzzles ?? 0, "puzzle")}`;
    if (sum !== this.made.sum) fill(this.record, sum && recordView(sum.record));
    this.made.sum = sum;
  }

  private remark(): string {
    const { sum, left } = this.tally;
    if (this.chooser.hidden) return INVITATION;
    if (left > (sum ? 1 : 0)) return `Summing up: ${counted(left, "game")} to go…`;
    return sum ? "" : "The summary and the drill appear once a game is reviewed.";
  }
}
