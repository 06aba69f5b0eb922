import type { Mark, Review, Study, Summary } from "../rocada/types.ts";
import { capitalised, element, span } from "../ui/dom.ts";
import { MARKS } from "../ui/words.ts";

const SIDES = ["white", "black"] as const;
const COUNTED: Mark[] = ["!!", "!", "?!", "?", "??"];

function percent(share: number | null): string {
  return share === null ? "–" : `${share.toFixed(1)}%`;
}

/** How each side played. Rows with nothing to say are left out. */
export function summaryTable(study: Study, review: Review): HTMLElement {
  const row = (
    className: string,
    title: string,
    cell: (summary: Summary) => string,
  ): HTMLElement | false => {
    const cells = SIDES.map((side) => cell(review[side]));
    const heading = element("th", { scope: "row" }, title);
    const isTelling = cells.some((text) => text !== "–" && text !== "0");
    return (
      isTelling &&
      element("tr", { className }, heading, ...cells.map((text) => element("td", {}, text)))
    );
  };
  const names = SIDES.map((side) =>
    element("th", { scope: "col" }, span(`side ${side}`), study[side].name ?? capitalised(side)),
  );
  const phases = (["opening", "middlegame", "ending"] as const).map((phase) =>
    row("minor", capitalised(phase), (summary) => percent(summary.phases[phase])),
  );
  const counts = COUNTED.map((mark) =>
    row(MARKS[mark].className, `${MARKS[mark].name} ${mark}`, (summary) =>
      String(summary.marks[mark] ?? 0),
    ),
  );
  return element(
    "table",
    { className: "summary" },
    element("tr", {}, element("td"), ...names),
    row("major", "Accuracy", (summary) => percent(summary.accuracy)),
    ...phases,
    row("minor", "Average loss (cp)", (summary) => summary.averageLoss?.toFixed(0) ?? "–"),
    ...counts,
  );
}
