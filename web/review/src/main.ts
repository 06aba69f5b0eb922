// The page of `rocada annotate --html`: the games that it holds, one at a time.

import "./page.css";

import type { Game, Refusal } from "./data";
import { element } from "./dom";
import { title } from "./summary";
import { mountReview } from "./viewer";

function embedded<Value>(className: string): Value[] {
  const scripts = document.querySelectorAll(`script.${className}`);
  return Array.from(scripts, (script) => JSON.parse(script.textContent) as Value);
}

const entries = embedded<(Game | Refusal) & { game: number }>("game");
const games = entries.filter((entry) => "moves" in entry);
const chooser = element("select", "");
chooser.ariaLabel = "Game";
chooser.hidden = games.length < 2;
for (const game of games) chooser.add(new Option(`${game.game}. ${title(game)}  ${game.result}`));

const stage = element("div", "");
const page = element("main", "", chooser, stage);
for (const summary of embedded<string>("summary")) page.append(element("pre", "", summary));
for (const entry of entries) {
  const verdict = "moves" in entry ? "Reviewed in part" : "Not reviewed";
  if (entry.error) page.append(element("p", "refused", `${verdict}: ${entry.error}`));
}
document.body.append(page);

let unmount: (() => void) | undefined;
function showChosen(): void {
  const game = games[chooser.selectedIndex];
  unmount?.();
  unmount = game && mountReview(stage, game);
}
chooser.addEventListener("change", showChosen);
// Left and right would otherwise go on changing the game, and not the move.
chooser.addEventListener("keydown", (event) => {
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    event.preventDefault();
    chooser.blur();
    document.dispatchEvent(new KeyboardEvent("keydown", event));
  }
});
showChosen();
