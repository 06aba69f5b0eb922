// White's winning chances over the game. The keys do all that a click on it does.

import { element, fill, shape, span } from "../ui/dom.ts";
import { MARKS } from "../ui/words.ts";
import { turnAt } from "./places.ts";
import type { ReviewedMove } from "./schema.ts";

export class Graph {
  readonly node = element("div", {
    className: "graph",
    role: "img",
    "aria-label": "White's winning chances, move by move",
  });
  private readonly needle = span("needle");
  private plies = 1;

  constructor(onPick: (plies: number) => void) {
    const pick = ({ clientX }: MouseEvent): void => {
      const { left, width } = this.node.getBoundingClientRect();
      onPick(Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * this.plies));
    };
    this.node.onclick = pick;
    this.node.onpointermove = (event) => {
      if (event.buttons === 1) pick(event);
    };
  }

  draw(moves: ReviewedMove[]): void {
    this.plies = moves.length || 1;
    const chances = [moves[0]?.chances ?? 50, ...moves.map((move) => move.chances)];
    const points = chances.map((chance, ply) => `${ply},${100 - chance}`);
    const svg = shape("svg", { viewBox: `0 0 ${this.plies} 100`, preserveAspectRatio: "none" });
    svg.append(
      shape("polygon", { points: `0,100 ${points.join(" ")} ${this.plies},100` }),
      shape("line", { x1: 0, x2: this.plies, y1: 50, y2: 50 }),
    );
    const dots = moves.map(({ mark, chances, fen }, index) => {
      if (!mark) return null;
      const dot = span(
        `dot ${MARKS[mark].className} ${turnAt(fen) === "white" ? "blacks" : "whites"}`,
      );
      dot.style.left = this.across(index + 1);
      dot.style.bottom = `${Math.min(94, Math.max(6, chances))}%`;
      return dot;
    });
    fill(this.node, svg, this.needle, ...dots);
  }

  point(ply: number): void {
    this.needle.style.left = this.across(ply);
  }

  private across(ply: number): string {
    return `${(100 * ply) / this.plies}%`;
  }
}
