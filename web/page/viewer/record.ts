// A player's games, summed up.

import { box, capitalised, type Child, element, span } from "../ui/dom.ts";
import { counted } from "../ui/words.ts";
import type { PlayerRecord, Results } from "./schema.ts";
import { percent, summaryTable } from "./summary.ts";

const ROWS_SHOWN = 8;

export function recordView(record: PlayerRecord): HTMLElement {
  const { names, results, summary, rating, openings, recurring } = record;
  const kinds = Object.entries(summary?.kinds ?? {}).sort((one, other) => other[1] - one[1]);
  const most = kinds[0]?.[1] ?? 1;
  return box(
    "record",
    part(
      names.join(" / "),
      element("p", {}, `${counted(results.games, "game")}: ${inWords(results)}.`),
      rating &&
        element(
          "p",
          {},
          `The moves look like a Lichess rating of ${rating.estimate} (${rating.low} to ${rating.high}).`,
        ),
      summary && summaryTable([summary]),
    ),
    list("Commonest mistakes", kinds, ([kind, count]) => {
      const bar = span("share");
      bar.style.width = `${(100 * count) / most}%`;
      return [span("", capitalised(kind)), span("figure", String(count)), bar];
    }),
    list("Openings, with the accuracy in each", openings, ({ name, side, results, accuracy }) => [
      span("", span(`side ${side}`), name),
      span("figure", percent(accuracy)),
      span("note", `As ${capitalised(side)}: ${inWords(results)}`),
    ]),
    list("Early mistakes that recur", recurring, ({ move, opening, count, comment }) => [
      span("", opening ? `${move} in the ${opening}` : move),
      span("figure", `${count} times`),
      span("note", comment),
    ]),
  );
}

function inWords({ won, drawn, lost }: Results): string {
  return `${won} won, ${drawn} drawn, ${lost} lost`;
}

function part(title: string, ...content: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), ...content);
}

function list<Row>(title: string, rows: Row[], cells: (row: Row) => Child[]): Child {
  const items = rows.slice(0, ROWS_SHOWN).map((row) => element("li", {}, ...cells(row)));
  return items.length > 0 && part(title, element("ol", {}, ...items));
}
