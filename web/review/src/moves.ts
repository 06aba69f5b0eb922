// The list of moves, with comments and variations. Every move in it can be pressed.

import { type Game, markClass } from "./data";
import { button, element } from "./dom";
import { type Step, type Variation, markOf, numbered } from "./tree";

export interface MoveList {
  element: HTMLElement;
  show(step: Step): void;
}

const LABELS = { better: "Better:", refutation: "Reply:", own: "" };

export function createMoveList(game: Game, start: Step, goTo: (step: Step) => void): MoveList {
  const buttons = new Map<Step, HTMLElement>();

  function line(parent: HTMLElement, notes: string | null | undefined, first?: Step): HTMLElement {
    if (notes) parent.append(element("i", "", notes), " ");
    for (let step = first, alone = true; step; step = step.next) {
      const [target, mark] = [step, markOf(step)];
      const move = button(numbered(step, alone) + mark, () => goTo(target));
      move.className = markClass(mark);
      move.tabIndex = -1;
      buttons.set(step, move);
      parent.append(move, " ");
      if (step.own?.notes) parent.append(element("i", "", step.own.notes), " ");
      parent.append(...step.variations.map(variation));
      alone = Boolean(step.own?.notes) || step.variations.length > 0;
    }
    return parent;
  }

  function variation({ kind, notes, first }: Variation): HTMLElement {
    return line(element("div", `variation ${kind}`, LABELS[kind], " "), notes, first);
  }

  const list = line(element("div", "moves"), game.notes, start.next);
  list.append(element("b", "", game.result));
  return {
    element: list,
    show(step) {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const current = buttons.get(step);
      current?.setAttribute("aria-current", "step");
      // Only the list scrolls, so that the board stays in view on a phone.
      const top = (current?.offsetTop ?? 0) - list.scrollTop;
      if (top < 0 || top > list.clientHeight - 60) list.scrollTop += top - list.clientHeight / 3;
    },
  };
}
