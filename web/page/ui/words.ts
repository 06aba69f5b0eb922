// Moves, results and positions in words.

import { read } from "@lichess-org/chessground/fen";
import type { Color, Role } from "@lichess-org/chessground/types";

import type { Mark } from "../rocada/types.ts";
import { capitalised } from "./dom.ts";

export const MARKS: Record<Mark, { name: string; className: string }> = {
  "!!": { name: "Brilliant", className: "brilliant" },
  "!": { name: "Good move", className: "good" },
  "!?": { name: "Interesting", className: "interesting" },
  "?!": { name: "Inaccuracy", className: "inaccuracy" },
  "?": { name: "Mistake", className: "mistake" },
  "??": { name: "Blunder", className: "blunder" },
};

export const ROLES: Role[] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A move is one of White's and one of Black's. */
export function movesIn(plies: number): number {
  return Math.ceil(plies / 2);
}

export function resultInSigns(result: string): string {
  return result.replaceAll("1/2", "½");
}

const WORDS: Record<string, string> = {
  "O-O-O": "castles long",
  "O-O": "castles short",
  "--": "passes",
  K: "king",
  Q: "queen",
  R: "rook",
  B: "bishop",
  N: "knight",
  x: "takes",
  "=": "promotes to",
  "+": "check",
  "#": "checkmate",
};

/** `Nxe5+` is `knight takes e5 check`. */
export function spoken(san: string): string {
  const parts = san.match(/O-O-O|O-O|--|[a-h][1-8]|./g) ?? [];
  return parts.map((part) => WORDS[part] ?? part).join(" ");
}

export function spokenMen(fen: string): string {
  const pieces = [...read(fen)];
  const side = (color: Color): string => {
    const men = ROLES.flatMap((role) =>
      pieces
        .filter(([, it]) => it.color === color && it.role === role)
        .map(([at]) => `${role} ${at}`),
    );
    return `${capitalised(color)}: ${men.join(", ")}.`;
  };
  return `${side("white")} ${side("black")}`;
}
