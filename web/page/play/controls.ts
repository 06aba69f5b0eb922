// The panel during a game: its status, its tools, and the buttons that follow its end.

import { button, enable, tool } from "../ui/buttons.ts";
import { confirmFirst } from "../ui/dialog.ts";
import { box, element, fill } from "../ui/dom.ts";
import type { Match } from "./match.ts";

type Action =
  | "hint"
  | "takeBack"
  | "draw"
  | "resign"
  | "download"
  | "newGame"
  | "review"
  | "rematch"
  | "takeUp";

export class Controls {
  readonly nodes: HTMLElement[];
  private readonly status = box("status");
  private readonly tools: Record<"hint" | "takeBack" | "draw" | "resign", HTMLButtonElement>;
  private readonly review: HTMLButtonElement;
  private readonly afterEnd: HTMLElement;
  private readonly whileElsewhere: HTMLElement;

  constructor(on: Record<Action, () => void>) {
    this.tools = {
      hint: tool("hint", "Hint", on.hint),
      takeBack: tool("undo", "Take back", on.takeBack),
      draw: tool("draw", "Draw", on.draw),
      resign: tool("resign", "Resign", () =>
        confirmFirst("Resign this game?", "Resign", on.resign),
      ),
    };
    this.review = button("Review the game", on.review, "primary");
    this.afterEnd = box("card buttons", this.review, button("Rematch", on.rematch));
    this.whileElsewhere = box("card buttons", button("Continue here", on.takeUp, "primary"));
    const others = [tool("download", "PGN", on.download), tool("plus", "New", on.newGame)];
    const toolbar = box("toolbar", ...Object.values(this.tools), ...others);
    // The buttons are below the tools, so that none appears where a tool was just pressed.
    this.nodes = [box("card", this.status), toolbar, this.afterEnd, this.whileElsewhere];
  }

  say(title: string, detail: string): void {
    fill(this.status, element("h2", {}, title), detail && element("p", {}, detail));
  }

  offer(match: Match, { isHere, hasEngine }: Record<"isHere" | "hasEngine", boolean>): void {
    const { outcome, isPlayersTurn, canTakeBack, scoresheet } = match;
    this.afterEnd.hidden = !outcome || !isHere;
    this.whileElsewhere.hidden = isHere;
    enable(this.review, scoresheet.game.moves.length > 0);
    enable(this.tools.hint, isHere && isPlayersTurn && hasEngine);
    enable(this.tools.draw, isHere && isPlayersTurn);
    enable(this.tools.resign, isHere && !outcome);
    enable(this.tools.takeBack, isHere && canTakeBack);
  }
}
