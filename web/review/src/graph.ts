// White's winning chances through the game. Pressing or dragging on it goes to a move.

import { type Game, markClass } from "./data";
import { shape } from "./dom";

const WIDTH = 600;
const HEIGHT = 100;
const MARGIN = 6;

export interface Graph {
  element: SVGElement;
  show(ply: number): void;
}

export function createGraph(game: Game, goTo: (ply: number) => void): Graph {
  const plies = Math.max(game.moves.length, 1);
  const x = (ply: number) => MARGIN + (ply * (WIDTH - 2 * MARGIN)) / plies;
  const y = (chances: number) => HEIGHT - MARGIN - (chances * (HEIGHT - 2 * MARGIN)) / 100;
  const points = game.moves.map((move, index) => `${x(index + 1)},${y(move.chances)}`);
  const [first, last] = [game.moves[0], game.moves.at(-1)].map((move) => y(move?.chances ?? 50));
  const outline = `0,${HEIGHT} 0,${first} ${points.join(" ")} ${WIDTH},${last} ${WIDTH},${HEIGHT}`;

  const cursor = shape("line", { class: "cursor", y2: HEIGHT });
  const svg = shape("svg", {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "White's winning chances, move by move",
  });
  svg.append(
    shape("polygon", { points: outline }),
    shape("line", { class: "level", x2: WIDTH, y1: y(50), y2: y(50) }),
    cursor,
  );
  game.moves.forEach(({ mark, chances }, index) => {
    const dot = { class: markClass(mark), cx: x(index + 1), cy: y(chances), r: 4.5 };
    if (mark) svg.append(shape("circle", dot));
  });

  const point = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    const { left, width } = svg.getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    goTo(Math.min(Math.max(Math.round(share * plies), 0), game.moves.length));
  };
  svg.addEventListener("pointerdown", point);
  svg.addEventListener("pointermove", point);
  return {
    element: svg,
    show: (ply) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, String(x(ply)))),
  };
}
