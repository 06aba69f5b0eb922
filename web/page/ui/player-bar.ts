import { read } from "@lichess-org/chessground/fen";
import type { Color, Role } from "@lichess-org/chessground/types";
import { opposite } from "@lichess-org/chessground/util";

import type { Player } from "../rocada/types.ts";
import { box, capitalised, element, fill, span } from "./dom.ts";
import { picture } from "./promotion.ts";

const ROLES: Role[] = ["queen", "rook", "bishop", "knight", "pawn"];
const LOW_MS = 20_000;

/** A player's name, the men that they are ahead by, and their clock. */
export class PlayerBar {
  readonly node: HTMLElement;
  private readonly color: Color;
  private readonly name = span("name");
  private readonly rating = span("rating");
  private readonly surplus = element("span", { className: "surplus", "aria-hidden": "true" });
  private readonly clock: HTMLElement;

  constructor(color: Color) {
    this.color = color;
    this.clock = element("span", { role: "timer", "aria-label": `${capitalised(color)}'s clock` });
    this.node = box(
      "player",
      span(`side ${color}`),
      this.name,
      this.rating,
      this.surplus,
      this.clock,
    );
  }

  place(edge: "near" | "far", fen: string): void {
    this.node.dataset.edge = edge;
    const pieces = [...read(fen).values()];
    const men = ROLES.flatMap((role) => {
      const own = pieces
        .filter((it) => it.role === role)
        .map((it) => (it.color === this.color ? 1 : -1));
      const length = own.reduce((sum: number, one) => sum + one, 0);
      return Array.from({ length }, () => picture(opposite(this.color), role));
    });
    fill(this.surplus, ...men);
  }

  introduce({ name, rating }: Player): void {
    this.name.textContent = name ?? capitalised(this.color);
    this.rating.textContent = rating;
  }

  showClock(milliseconds: number | undefined, isRunning = false): void {
    this.clock.hidden = milliseconds === undefined;
    if (milliseconds === undefined) return;
    const seconds = Math.floor(milliseconds / 1000);
    const tenths = milliseconds < LOW_MS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
    this.clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
    this.clock.className = `clock ${isRunning ? "running" : ""} ${tenths ? "low" : ""}`;
  }
}
