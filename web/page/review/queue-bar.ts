// Offers to review many games, and shows how far the queue has come.

import type { SavedGame } from "../games/database.ts";
import type { App } from "../mode.ts";
import { button } from "../ui/buttons.ts";
import { box, span } from "../ui/dom.ts";
import { counted } from "../ui/words.ts";

export class QueueBar {
  readonly node: HTMLElement;
  private readonly app: App;
  private readonly text = span("");
  /** One button for both, so that it keeps the focus. */
  private readonly button = button("", () => {
    const { reviewer } = this.app;
    if (reviewer.waiting > 0) reviewer.cancel();
    else reviewer.enqueue(this.due);
  });
  private due: SavedGame[] = [];

  constructor(app: App) {
    this.app = app;
    this.node = box("queue", this.text, this.button);
  }

  /** The offer is for those of `games` that lack a review. */
  show(games: SavedGame[]): void {
    const { reviewer, thinker } = this.app;
    const { waiting } = reviewer;
    this.due = games.filter((game) => game.heading.plies > 0 && !this.app.games.isReviewed(game));
    this.node.hidden = thinker.state === "failed" || waiting + this.due.length === 0;
    this.node.classList.toggle("running", waiting > 0);
    this.text.textContent = waiting
      ? `Reviewing: ${counted(waiting, "game")} to go`
      : `${counted(this.due.length, "game")} to review`;
    const label = waiting ? "Stop" : "Review all";
    if (this.button.textContent !== label) this.button.textContent = label;
  }
}
