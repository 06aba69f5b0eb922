// Setting up a position. The library says whether it is a legal one.

import { initial, read } from "@lichess-org/chessground/fen";
import type { Color, Key, Piece } from "@lichess-org/chessground/types";

import { Refusal } from "../refusal.ts";
import type { Board } from "../ui/board.ts";
import { button, iconButton } from "../ui/buttons.ts";
import { choice } from "../ui/choice.ts";
import { box, capitalised, complaintFor, element, fill } from "../ui/dom.ts";
import { picture } from "../ui/promotion.ts";
import { ROLES } from "../ui/words.ts";

/** Each right's letter in a FEN, with the squares of its king and its rook. */
const RIGHTS: [letter: string, label: string, color: Color, king: Key, rook: Key][] = [
  ["K", "White O-O", "white", "e1", "h1"],
  ["Q", "White O-O-O", "white", "e1", "a1"],
  ["k", "Black O-O", "black", "e8", "h8"],
  ["q", "Black O-O-O", "black", "e8", "a8"],
];

/** What a press on a square does: put this man there, take one away, or start to move one. */
type Brush = Piece | "erase" | "move";

export interface Ways {
  change: (fen: string) => void;
  /** May throw a `Refusal`. */
  done: (fen: string) => void;
  cancel: () => void;
  flip: () => void;
}

export class Editor {
  readonly node: HTMLFormElement;
  private readonly board: Board;
  private readonly on: Ways;
  private readonly fen = element("input", {
    id: "editor-fen",
    type: "text",
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": "FEN",
  });
  private readonly complain: (reason?: string) => void;
  private readonly brushes = new Map<Brush, HTMLElement>();
  private readonly turn = box("");
  private readonly rights = RIGHTS.map(() => element("input", { type: "checkbox" }));
  private brush: Brush = "move";
  private orientation: Color = "white";

  constructor(board: Board, on: Ways) {
    [this.board, this.on] = [board, on];
    const [complaint, complain] = complaintFor(this.fen);
    this.complain = complain;
    const rights = this.rights.map((it, at) => element("label", {}, it, RIGHTS[at]?.[1]));
    this.node = element(
      "form",
      { className: "form editor" },
      element("h2", {}, "Set up a position"),
      box("palette", ...this.palette("white", "move"), ...this.palette("black", "erase")),
      box(
        "buttons",
        button("Start", () => on.change(`${initial} w KQkq - 0 1`)),
        button("Clear", () => on.change("8/8/8/8/8/8/8/8 w - - 0 1")),
        button("Flip", on.flip),
      ),
      this.turn,
      element("fieldset", {}, element("legend", {}, "Castling"), box("rights", ...rights)),
      this.fen,
      complaint,
      box(
        "buttons ending",
        element("button", { className: "button primary" }, "Analyse"),
        button("Back", on.cancel, "quiet"),
      ),
    );
    for (const right of this.rights) right.onchange = () => this.compose({});
    this.fen.oninput = () => on.change(this.fen.value);
    this.node.onkeydown = (event) => {
      if (event.key === "Escape") on.cancel();
    };
    this.node.onsubmit = (event) => {
      event.preventDefault();
      try {
        on.done(this.fen.value);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        complain(error.message);
      }
    };
  }

  show(fen: string, orientation: Color): void {
    if (fen !== this.fen.value) {
      this.fen.value = fen;
      this.complain();
    }
    this.orientation = orientation;
    const { men, turn, castling } = this.fields;
    for (const [at, [letter]] of RIGHTS.entries()) {
      const disabled = !isPossible(men, letter);
      Object.assign(this.rights[at] ?? {}, { disabled, checked: castling.includes(letter) });
    }
    this.showTurn(turn);
    for (const [brush, node] of this.brushes)
      node.setAttribute("aria-pressed", String(brush === this.brush));
    const paints = this.brush === "erase" ? null : this.brush;
    this.board.arrange(men, orientation, paints, (men) => this.compose({ men }));
  }

  private get fields(): { men: string; turn: string; castling: string } {
    const [men = "", turn = "w", castling = ""] = this.fen.value.trim().split(/\s+/);
    return { men, turn, castling };
  }

  private showTurn(turn: string): void {
    const sides: [string, string][] = [
      ["White", "w"],
      ["Black", "b"],
    ];
    // Made anew only when it is wrong, since it may have the focus.
    if (this.turn.dataset.turn === turn) return;
    this.turn.dataset.turn = turn;
    const onChange = (turn: string): void => {
      this.turn.dataset.turn = turn;
      this.compose({ turn });
    };
    fill(this.turn, choice("To move", sides, turn, onChange));
  }

  /** Only a typed FEN has an en passant square or move counters. */
  private compose(changed: { men?: string; turn?: string }): void {
    const { men, turn } = { ...this.fields, ...changed };
    const letters = RIGHTS.map(([letter]) => letter);
    const kept = letters.filter((it, at) => this.rights[at]?.checked && isPossible(men, it));
    this.on.change(`${men} ${turn} ${kept.join("") || "-"} - 0 1`);
  }

  private palette(color: Color, last: "move" | "erase"): HTMLElement[] {
    const choose = (brush: Brush) => (): void => {
      this.brush = brush === this.brush ? "move" : brush;
      this.show(this.fen.value, this.orientation);
    };
    const men = ROLES.map((role) => {
      const piece = { color, role };
      const label = `${capitalised(color)} ${role}`;
      const properties = { type: "button", onclick: choose(piece), "aria-label": label } as const;
      const node = element("button", properties, picture(color, role));
      node.onmousedown = (event) => this.board.dragOnto(piece, event);
      this.brushes.set(piece, node);
      return node;
    });
    const tool =
      last === "move"
        ? iconButton("move", "Move pieces", choose(last))
        : iconButton("remove", "Remove pieces", choose(last));
    this.brushes.set(last, tool);
    return [...men, tool];
  }
}

function isPossible(men: string, letter: string): boolean {
  const pieces = read(men);
  return RIGHTS.some(([own, , color, king, rook]) => {
    const stands = (square: Key, role: string): boolean =>
      pieces.get(square)?.color === color && pieces.get(square)?.role === role;
    return own === letter && stands(king, "king") && stands(rook, "rook");
  });
}
