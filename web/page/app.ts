// The screens, and the ways between them.

import { Analyse } from "./analyse/analyse.ts";
import type { Direction } from "./cursor.ts";
import { MyGames } from "./games/my-games.ts";
import { watchSaving } from "./games/notices.ts";
import { type App, Mode, type Screen } from "./mode.ts";
import { Play } from "./play/play.ts";
import { Review } from "./review/review.ts";
import { Board } from "./ui/board.ts";
import { ignoreStrayClicks } from "./ui/buttons.ts";
import { byId, capitalised } from "./ui/dom.ts";

const DIRECTIONS: Partial<Record<string, Direction>> = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "up",
  ArrowDown: "down",
};

export function startApp(parts: Pick<App, "rules" | "thinker" | "games" | "reviewer">): void {
  const app: App = {
    ...parts,
    board: new Board(),
    play(game) {
      modes.play.open(game);
      visit("play");
    },
    analyse(...game) {
      modes.analyse.open(...game);
      visit("analyse");
    },
    review(...game) {
      modes.review.open(...game);
      visit("review");
    },
  };
  const modes = {
    play: new Play(app),
    analyse: new Analyse(app),
    review: new Review(app),
    games: new MyGames(app),
  };
  let active: Screen | undefined;

  function route(): void {
    const [name, mode] = Object.entries(modes).find(([name]) => location.hash === `#${name}`) ?? [
      "play",
      modes.play,
    ];
    if (mode === active) return;
    active?.leave();
    active = mode;
    document.body.dataset.screen = name;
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
  watchSaving(app);
  ignoreStrayClicks();

  addEventListener("keydown", (event) => {
    if (active instanceof Mode) takeKey(event, active);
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
  if (event.altKey || target.closest("dialog")) return;
  if (event.ctrlKey || event.metaKey) {
    const isTyping = target.matches("textarea, .move-field input:not(:placeholder-shown)");
    if (event.key.toLowerCase() !== "z" || isTyping || !(mode instanceof Analyse)) return;
    event.preventDefault();
    mode.travel(event.shiftKey ? "redo" : "undo");
    return;
  }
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
