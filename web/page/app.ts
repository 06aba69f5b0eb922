// The three jobs, and the ways between them.

import { Analyse } from "./analyse/analyse.ts";
import type { Direction } from "./cursor.ts";
import type { App, Mode } from "./mode.ts";
import { Play } from "./play/play.ts";
import { Review } from "./review/review.ts";
import type { Rules } from "./rocada/rules.ts";
import type { Thinker } from "./rocada/thinker.ts";
import { Board } from "./ui/board.ts";
import { byId, capitalised } from "./ui/dom.ts";

const DIRECTIONS: Partial<Record<string, Direction>> = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "up",
  ArrowDown: "down",
};

export function startApp(rules: Rules, thinker: Thinker): void {
  const app: App = {
    rules,
    thinker,
    board: new Board(),
    analyse(...game) {
      modes.analyse.open(...game);
      visit("analyse");
    },
    review(...game) {
      modes.review.open(...game);
      visit("review");
    },
  };
  const modes = { play: new Play(app), analyse: new Analyse(app), review: new Review(app) };
  let active: Mode | undefined;

  function route(): void {
    const [name, mode] = Object.entries(modes).find(([name]) => location.hash === `#${name}`) ?? [
      "play",
      modes.play,
    ];
    if (mode === active) return;
    active?.leave();
    active = mode;
    mode.enter();
    document.title = `${capitalised(name)} · Rocada`;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
    }
  }

  function visit(name: keyof typeof modes): void {
    location.hash = name;
    route();
    modes[name].panel.focus({ preventScroll: true });
  }

  byId("panels").replaceChildren(...Object.values(modes).map((mode) => mode.panel));
  addEventListener("hashchange", route);
  route();

  addEventListener("keydown", (event) => {
    if (active) takeKey(event, active);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const name = active === modes.review ? "review" : "analyse";
    visit(name);
    modes[name].openFile(file);
  });
}

function takeKey(event: KeyboardEvent, mode: Mode): void {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
  const direction = DIRECTIONS[event.key];
  // An empty field for moves has no use for the arrows.
  const canStep = direction && target.matches(".move-field input:placeholder-shown");
  if (target.matches("input:not([type=checkbox]), textarea") && !canStep) {
    if (event.key === "Escape") mode.panel.focus({ preventScroll: true });
    return;
  }
  if (direction) mode.step(direction);
  else if (event.key === "f") mode.flip();
  else if (event.key === "m") mode.panel.querySelector<HTMLElement>(".move-field input")?.focus();
  else return;
  // With no other variation to go to, these two scroll the page as usual.
  if (direction !== "up" && direction !== "down") event.preventDefault();
}
