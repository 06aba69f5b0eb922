// The engine's score and best lines.

import type { Analysis, Outcome, Step } from "../rocada/types.ts";
import { box, element, fill, span } from "../ui/dom.ts";
import { moveLinks } from "../ui/move-list.ts";

const PLIES_SHOWN = 12;

export class Lines {
  readonly switch = element("input", {
    type: "checkbox",
    role: "switch",
    checked: true,
    "aria-label": "Engine",
  });
  private readonly score = element("strong", { className: "score" });
  private readonly state = span("state");
  private readonly list = box("lines");
  private readonly rule = element("p", { className: "rule" });
  readonly node = box(
    "engine",
    box("heading", this.score, this.state, this.switch),
    this.rule,
    this.list,
  );
  private readonly onPick: (moves: Step[]) => void;
  private isPressed = false;

  constructor(onPick: (moves: Step[]) => void) {
    this.onPick = onPick;
    // A button that is replaced between the press and the release gets no click.
    this.list.onpointerdown = () => (this.isPressed = true);
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => (this.isPressed = false));
  }

  showState(state: string): void {
    this.score.textContent = "";
    this.state.textContent = state;
    this.list.hidden = !this.switch.checked;
    fill(this.list);
  }

  /** Names a draw after which moves can still be tried. */
  showDraw(draw: Outcome | null): void {
    this.rule.textContent = draw?.text ?? "";
  }

  showOutcome({ text }: Outcome, result: string): void {
    this.showState(text);
    this.score.textContent = result;
  }

  show({ depth, speed, lines }: Analysis, isFinished: boolean): void {
    this.score.textContent = lines[0]?.score.text ?? "";
    const pace = isFinished ? "finished" : `${Math.round(speed / 1000).toLocaleString("en")} kN/s`;
    this.state.textContent = `Depth ${depth} · ${pace}`;
    if (this.isPressed) return;
    const rows = lines.map(({ score, moves }) =>
      box(
        "line",
        span(`chip ${score.chances >= 50 ? "white" : "black"}`, score.text),
        ...moveLinks(moves.slice(0, PLIES_SHOWN), (count) => this.onPick(moves.slice(0, count))),
      ),
    );
    const focused = [...this.list.children].findIndex((row) => row.matches(":focus-within"));
    fill(this.list, ...rows);
    rows[focused]?.querySelector("button")?.focus({ preventScroll: true });
  }
}
