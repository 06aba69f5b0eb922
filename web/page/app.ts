// The screens, and the ways between them.

import { Analyse } from "./analyse/analyse.ts";
import { Coach } from "./coach/coach.ts";
import { Drill } from "./coach/drill.ts";
import { Pupil } from "./coach/pupil.ts";
import { MyGames } from "./games/my-games.ts";
import { watchSaving } from "./games/notices.ts";
import { firstGame, type Link, readAddress } from "./links.ts";
import type { App, Screen } from "./mode.ts";
import { Play } from "./play/play.ts";
import { Refusal } from "./refusal.ts";
import { Review } from "./review/review.ts";
import { Board } from "./ui/board.ts";
import { ignoreStrayClicks } from "./ui/buttons.ts";
import { byId, capitalised } from "./ui/dom.ts";
import { notify, notifyOfFault } from "./ui/notice.ts";

export function startApp(parts: Pick<App, "rules" | "thinker" | "games" | "reviewer">): void {
  const app: App = {
    ...parts,
    board: new Board(),
    pupil: new Pupil(parts.games),
    play(game) {
      screens.play.open(game);
      visit("play");
    },
    analyse(...game) {
      screens.analyse.open(...game);
      visit("analyse");
    },
    review(...game) {
      screens.review.open(...game);
      visit("review");
    },
    coach(name) {
      app.pupil.choose(name);
      visit("coach");
      screens.coach.render();
    },
  };
  const screens = {
    play: new Play(app),
    analyse: new Analyse(app),
    review: new Review(app),
    games: new MyGames(app),
    coach: new Coach(app),
    drill: new Drill(app),
  };
  type Name = keyof typeof screens;
  let active: Screen | undefined;

  function route(): void {
    const [named, link] = readAddress();
    const known = Object.hasOwn(screens, named) ? (named as Name) : "play";
    const name = link ? follow(link, known) : known;
    if (screens[name] === active) return;
    active?.leave();
    active = screens[name];
    document.body.dataset.screen = name;
    active.enter();
    document.title = `${capitalised(name)} · Rocada`;
    const tab = name === "drill" ? "#coach" : `#${name}`;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.setAttribute("aria-current", link.hash === tab ? "page" : "false");
    }
  }

  /** A link's game is added to My games, and so replaces nothing. Returns the screen to show. */
  function follow({ text, side, ply }: Link, named: Name): Name {
    let name: Name = "analyse";
    try {
      const opened = firstGame(app.rules, text);
      const game = app.games.add(opened);
      if (named === "review" && game.heading.plies > 0) name = "review";
      if (name === "review") screens.review.open(game, side);
      else screens.analyse.openAt(game, side, ply);
      notifyOfFault(opened.fault);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify("opened", `The link cannot be opened: ${error.message}.`);
    }
    // A reload then shows the game with what has been added to it.
    history.replaceState(null, "", `#${name}`);
    return name;
  }

  function visit(name: Name): void {
    location.hash = name;
    route();
    screens[name].panel.focus({ preventScroll: true });
  }

  byId("panels").replaceChildren(...Object.values(screens).map((screen) => screen.panel));
  addEventListener("hashchange", route);
  route();
  watchSaving(app);
  ignoreStrayClicks();

  addEventListener("keydown", (event) => active?.takeKey?.(event));
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const name = active === screens.review ? "review" : "analyse";
    visit(name);
    screens[name].openFile(file);
  });
}
