import type { Line, Ply } from "../rocada/types.ts";
import { box, type Child, element, fill, span } from "./dom.ts";
import { MARKS, resultInSigns, spoken } from "./words.ts";

function isBlacks({ number }: { number: string }): boolean {
  return number.endsWith("...");
}

/** A line of moves as running text, each of which can be clicked. Tab stops at the first. */
export function moveLinks(
  steps: Pick<Ply, "san" | "number">[],
  onPick: (count: number) => void,
  current = 0,
): Child[] {
  return steps.map((step, index) => {
    const number = index === 0 || !isBlacks(step) ? step.number : "";
    const onclick = (): void => onPick(index + 1);
    const tabIndex = index === 0 ? 0 : -1;
    const properties = { type: "button", className: "move", tabIndex, onclick } as const;
    const isCurrent = String(index + 1 === current);
    return element(
      "button",
      { ...properties, "aria-current": isCurrent },
      span("number", number),
      step.san,
    );
  });
}

/** The main line in two columns, broken by its comments and variations. */
export class MoveList {
  readonly node = element("div", {
    className: "moves",
    role: "group",
    "aria-label": "Moves",
    tabIndex: 0,
  });
  private readonly onPick: (id: number) => void;
  private readonly emptyText: string;
  private readonly buttons = new Map<number, HTMLElement>();
  private current: HTMLElement | undefined;
  private line: Line | undefined;

  constructor(emptyText: string, onPick: (id: number) => void) {
    this.emptyText = emptyText;
    this.onPick = onPick;
  }

  /** `id` is that of the move on the board. */
  show(line: Line, result: string, id: number | undefined): void {
    if (line !== this.line) this.build(line, result);
    this.current?.removeAttribute("aria-current");
    const current = (this.current = this.buttons.get(id ?? -1));
    current?.setAttribute("aria-current", "true");
    // `scrollIntoView` would also scroll the page, and on a phone take the board out of sight.
    this.node.scrollTop = current ? current.offsetTop - this.node.clientHeight / 2 : 0;
  }

  private build(line: Line, result: string): void {
    this.line = line;
    this.buttons.clear();
    const { comment, plies } = line;
    const cells: Child[] = [comment && box("aside", span("comment", comment))];
    let isRowOpen = false;
    for (const ply of plies) {
      if (!isRowOpen) cells.push(span("number", String(parseInt(ply.number))));
      if (!isRowOpen && isBlacks(ply)) cells.push(span("gap", "…"));
      cells.push(this.button(ply, ""));
      const notes = this.notes(ply);
      if (notes.length) cells.push(box("aside", ...notes));
      isRowOpen = !isBlacks(ply) && !notes.length;
    }
    if (!plies.length) cells.push(box("empty", this.emptyText));
    else if (result !== "*") cells.push(box("result", resultInSigns(result)));
    // One call with all of a very long game could exceed the limit on arguments.
    fill(this.node);
    for (const cell of cells) if (cell) this.node.append(cell);
  }

  private notes(ply: Ply): Child[] {
    const variations = ply.variations.map((line) => this.variation(line));
    return ply.comment ? [span("comment", ply.comment), ...variations] : variations;
  }

  private variation(line: Line): HTMLElement {
    const parts: Child[] = [line.comment && span("comment", line.comment)];
    let needsNumber = true;
    for (const ply of line.plies) {
      const number = needsNumber || !isBlacks(ply) ? ply.number : "";
      parts.push(this.button(ply, number));
      const notes = this.notes(ply);
      parts.push(...notes);
      needsNumber = notes.length > 0;
    }
    return box("variation", ...parts);
  }

  private button(ply: Ply, number: string): HTMLElement {
    const mark = ply.mark && MARKS[ply.mark];
    const button = element(
      "button",
      {
        type: "button",
        className: `move ${mark?.className ?? ""}`,
        // The arrow keys step through the moves, so Tab need not.
        tabIndex: -1,
        "aria-label": `${ply.number} ${spoken(ply.san)} ${mark?.name ?? ""} ${ply.signs}`.trim(),
        onclick: () => this.onPick(ply.id),
      },
      number && span("number", number),
      ply.san + (ply.mark ?? ""),
      ply.signs && span("signs", ply.signs),
    );
    this.buttons.set(ply.id, button);
    return button;
  }
}
