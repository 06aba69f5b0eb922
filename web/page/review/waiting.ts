// How far a review has come.

import type { Thinker } from "../rocada/thinker.ts";
import { button } from "../ui/buttons.ts";
import { box, element } from "../ui/dom.ts";
import { movesIn } from "../ui/words.ts";

export class Waiting {
  readonly node: HTMLElement;
  private readonly heading = element("h2");
  private readonly progress = element("progress", { "aria-label": "Moves reviewed" });
  private readonly count = element("p");

  constructor(onCancel: () => void) {
    const buttons = box("buttons", button("Cancel", onCancel));
    this.node = box("form", this.heading, this.progress, this.count, buttons);
  }

  show(pliesDone: number, plies: number, engine: Thinker["state"]): void {
    this.heading.textContent =
      engine === "failed" ? "The engine cannot run" : "Reviewing the game…";
    [this.progress.max, this.progress.value] = [plies || 1, pliesDone];
    this.count.textContent = `${movesIn(pliesDone)} of ${movesIn(plies)} moves`;
  }
}
