// The file that `rocada annotate --html` writes: the games that it holds, one at a time.

import "../styles/viewer.css";
import "./file.css";

import { Board } from "../ui/board.ts";
import { ignoreStrayClicks, tool } from "../ui/buttons.ts";
import { element, fill } from "../ui/dom.ts";
import { takeKey } from "../ui/stepping.ts";
import { resultInSigns } from "../ui/words.ts";
import { recordView } from "../viewer/record.ts";
import type { PlayerRecord, Report } from "../viewer/schema.ts";
import { knownTag, playerOf, SIDES } from "../viewer/summary.ts";
import { Viewer } from "../viewer/viewer.ts";
import { listedTries } from "./tries.ts";

const HELP =
  "← and → step through the game, and ↑ and ↓ from mark to mark. T tries a mistake again, " +
  "M types a move, Esc goes back to the game, and F flips the board. " +
  "A mark in brackets is the file's own, and the others are Rocada's.";

type Entry = (Report | { error: string }) & { game: number };

function embedded<Value>(className: string): Value[] {
  const scripts = document.querySelectorAll(`script.${className}`);
  return Array.from(scripts, (script) => JSON.parse(script.textContent) as Value);
}

function title(report: Report): string {
  const players = SIDES.map((side) => playerOf(report, side).name).join(" – ");
  return report.result === "*" ? players : `${players}, ${resultInSigns(report.result)}`;
}

const entries = embedded<Entry>("game");
const reports = entries.filter((entry) => "moves" in entry);
const [record] = embedded<PlayerRecord>("summary");
const heading = element("h1");
const chooser = element("select", { "aria-label": "Game" });
for (const report of reports) {
  const facts = [title(report), knownTag(report, "Date")].filter(Boolean);
  chooser.add(new Option(`${report.game}. ${facts.join(", ")}`));
}
const panel = element("section", { className: "panel", tabIndex: -1 });
const refusals = entries.map(
  (it) => !("moves" in it) && element("p", { className: "complaint" }, `Not reviewed: ${it.error}`),
);
const footer = element("footer", { id: "summary" });
footer.append(...[record && recordView(record), ...refusals].filter((node) => !!node));
footer.append(element("p", { className: "note" }, HELP));

document.body.dataset.screen = "review";
document.body.append(
  element(
    "header",
    {},
    reports.length > 1 ? chooser : heading,
    record && element("a", { href: "#summary" }, "All games"),
  ),
  element("main", {}, element("div", { id: "board" }), element("div", { id: "panels" }, panel)),
  footer,
  element("div", { id: "announcements", className: "unseen", role: "log", "aria-live": "polite" }),
);

const board = new Board();
const tools = [tool("previous", "Previous error", () => viewer?.goToPreviousError())];
let viewer: Viewer | undefined;

function showChosen(): void {
  const report = reports[chooser.selectedIndex];
  if (!report) return;
  heading.textContent = title(report);
  viewer = new Viewer(board, report, listedTries, tools);
  fill(panel, viewer.node);
  viewer.show();
  // Otherwise the keys would go on choosing games.
  panel.focus({ preventScroll: true });
}

chooser.onchange = showChosen;
addEventListener("keydown", (event) => takeKey(event, panel, viewer?.keys ?? {}));
ignoreStrayClicks();
showChosen();
