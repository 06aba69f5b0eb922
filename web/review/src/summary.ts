// Who played, and how well.

import { type Game, type Side, type Summary, knownTag, playerName } from "./data";
import { element } from "./dom";

const percent = (value: number | null) => (value === null ? null : `${value.toFixed(1)}%`);

/** A row is left out if no side has a figure for it. */
const ROWS: [label: string, className: string, (summary: Summary) => string | number | null][] = [
  ["Accuracy", "total", (it) => percent(it.accuracy)],
  ["in the opening", "part", (it) => percent(it.accuracy_by_phase.opening)],
  ["in the middlegame", "part", (it) => percent(it.accuracy_by_phase.middlegame)],
  ["in the ending", "part", (it) => percent(it.accuracy_by_phase.ending)],
  ["Average loss, centipawns", "", (it) => it.average_loss],
  ["Sound sacrifices !!", "good", (it) => it.sacrifices || null],
  ["Only moves !", "good", (it) => it.only_moves || null],
  ["Inaccuracies ?!", "inaccuracy", (it) => it.inaccuracies],
  ["Mistakes ?", "mistake", (it) => it.mistakes],
  ["Blunders ??", "blunder", (it) => it.blunders],
  ["? and ?? with little time left", "", (it) => it.hurried_errors],
];

export function title(game: Game): string {
  return `${playerName(game, "white")} – ${playerName(game, "black")}`;
}

export function heading(game: Game): HTMLElement {
  const details = ["Event", "Site", "Date", "Opening"].map((name) => knownTag(game, name));
  return element(
    "header",
    "",
    element("h1", "", title(game), " ", element("span", "", game.result)),
    element("p", "", details.filter(Boolean).join(" · ")),
  );
}

export function summaryTable(game: Game): HTMLElement {
  const sides = (["white", "black"] as Side[]).flatMap((side) => {
    const summary = game.summary[side];
    return summary ? [{ side, summary }] : [];
  });
  const names = sides.map(({ side }) => element("th", side, playerName(game, side)));
  const rows = ROWS.map(([label, className, read]) => {
    const values = sides.map(({ summary }) => read(summary));
    const cells = values.map((value) => element("td", "", String(value ?? "–")));
    const isWanted = values.some((value) => value !== null);
    return isWanted && element("tr", className, element("th", "", label), ...cells);
  });
  return element("table", "summary", element("tr", "", element("td", ""), ...names), ...rows);
}
