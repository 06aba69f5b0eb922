// A game in a list: its players, result, date, event and opening.

import type { Heading } from "../rocada/types.ts";
import { type Child, span } from "./dom.ts";
import { movesIn, resultInSigns } from "./words.ts";

export function titleOf({ white, black, plies }: Heading): string {
  if (white ?? black) return `${white ?? "White"} – ${black ?? "Black"}`;
  return plies ? "Untitled game" : "Position";
}

export function gameSummary(heading: Heading, remark?: string): Child[] {
  const { date, event, opening, result, plies } = heading;
  const length = plies > 0 && `${movesIn(plies)} ${plies > 2 ? "moves" : "move"}`;
  return [
    span("players", titleOf(heading)),
    span("outcome", result !== "*" && resultInSigns(result)),
    span("facts", [date, event, length, remark].filter(Boolean).join(" · ")),
    span("facts", opening),
  ];
}

/** Whether each word of `query` is somewhere in the heading, whatever its case and accents. */
export function matches(
  { white, black, date, event, opening, result }: Heading,
  query: string,
): boolean {
  const text = plain([white, black, date, event, opening, result, resultInSigns(result)].join(" "));
  return plain(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
