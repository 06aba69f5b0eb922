// Who played, and how well.

import type { Color, Mark, Player } from "../rocada/types.ts";
import { capitalised, type Child, element, span } from "../ui/dom.ts";
import { MARKS } from "../ui/words.ts";
import type { Report, Summary } from "./schema.ts";

export const SIDES = ["white", "black"] as const;

const COUNTS = [
  ["!!", "sacrifices"],
  ["!", "only_moves"],
  ["?!", "inaccuracies"],
  ["?", "mistakes"],
  ["??", "blunders"],
] as const satisfies [Mark, keyof Summary][];

/** PGN fills a tag whose value is unknown with question marks. */
export function knownTag({ tags }: Pick<Report, "tags">, name: string): string | null {
  const value = tags[name]?.replaceAll(".??", "") ?? "";
  return /[^?\-. ]/.test(value) ? value : null;
}

export function playerOf(report: Pick<Report, "tags">, side: Color): Player {
  const tag = capitalised(side);
  return { name: knownTag(report, tag) ?? tag, rating: knownTag(report, `${tag}Elo`) };
}

export function percent(share: number | null): string {
  return share === null ? "–" : `${share.toFixed(1)}%`;
}

/** The card before the first move. */
export function overview(report: Report): Child[] {
  const { opening, summary, error } = report;
  const sides = SIDES.filter((side) => summary[side]);
  const names = sides.map((side) =>
    element("th", { scope: "col" }, span(`side ${side}`), playerOf(report, side).name),
  );
  const name = knownTag(report, "Opening") ?? (opening && `${opening.eco} ${opening.name}`);
  const facts = [knownTag(report, "Event"), knownTag(report, "Date"), name];
  return [
    summaryTable(
      sides.flatMap((side) => summary[side] ?? []),
      element("tr", {}, element("td"), ...names),
    ),
    facts.some(Boolean) && element("p", { className: "note" }, facts.filter(Boolean).join(" · ")),
    error && element("p", { className: "complaint" }, `Reviewed in part: ${error}`),
  ];
}

/** A column for each summary. Rows with nothing to say are left out. */
export function summaryTable(summaries: Summary[], head?: HTMLElement): HTMLElement {
  const row = (className: string, title: string, cell: (of: Summary) => string | number): Child => {
    const cells = summaries.map((summary) => String(cell(summary)));
    const heading = element("th", { scope: "row" }, title);
    const isTelling = cells.some((text) => text !== "–" && text !== "0");
    return (
      isTelling &&
      element("tr", { className }, heading, ...cells.map((text) => element("td", {}, text)))
    );
  };
  return element(
    "table",
    { className: "summary" },
    head,
    row("major", "Accuracy", (it) => percent(it.accuracy)),
    ...(["opening", "middlegame", "ending"] as const).map((phase) =>
      row("minor", capitalised(phase), (it) => percent(it.accuracy_by_phase[phase])),
    ),
    row("minor", "Average loss (cp)", (it) => it.average_loss),
    ...COUNTS.map(([mark, field]) =>
      row(MARKS[mark].className, `${MARKS[mark].name} ${mark}`, (it) => it[field]),
    ),
    row("minor", "? and ?? in a hurry", (it) => it.hurried_errors ?? "–"),
  );
}
