// The buttons and the keys that go through a game.

import { iconButton } from "./buttons.ts";
import { box } from "./dom.ts";

export type Direction = "first" | "previous" | "next" | "last" | "up" | "down";

export interface Steppable {
  step(direction: Direction): void;
  flip(): void;
}

/** By the name of the key, in lower case. */
export type Keys = Partial<Record<string, () => void>>;

export function stepper(target: Steppable): HTMLElement {
  return box(
    "toolbar stepper",
    iconButton("flip", "Flip the board", () => target.flip()),
    iconButton("first", "Go to the start", () => target.step("first")),
    iconButton("previous", "Previous move", () => target.step("previous")),
    iconButton("next", "Next move", () => target.step("next")),
    iconButton("last", "Go to the end", () => target.step("last")),
  );
}

export function steppingKeys(target: Steppable): Keys {
  return {
    home: () => target.step("first"),
    arrowleft: () => target.step("previous"),
    arrowright: () => target.step("next"),
    end: () => target.step("last"),
    arrowup: () => target.step("up"),
    arrowdown: () => target.step("down"),
    f: () => target.flip(),
  };
}

/** Acts on a key, unless a field or a dialog has a use for it. */
export function takeKey(event: KeyboardEvent, panel: HTMLElement, keys: Keys): void {
  const target = event.target as HTMLElement;
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("dialog")) return;
  const key = event.key.toLowerCase();
  // An empty field for moves has no use for the arrows.
  const isSpare = /^(arrow|home|end)/.test(key) && target.matches(".move-field :placeholder-shown");
  if (target.matches("input:not([type=checkbox]), textarea, select") && !isSpare) {
    if (key === "escape") panel.focus({ preventScroll: true });
    return;
  }
  const typeMove = (): void => panel.querySelector<HTMLElement>(".move-field input")?.focus();
  const action = key === "m" ? typeMove : keys[key];
  action?.();
  if (action && key !== "escape") event.preventDefault();
}
