// The board that all the screens share, with a player on each side and the evaluation bar.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Color, Dests, Key, Piece } from "@lichess-org/chessground/types";
import { opposite } from "@lichess-org/chessground/util";

import { Latest } from "../latest.ts";
import type { Mark, Score, Step, View } from "../rocada/types.ts";
import { box, byId, span } from "./dom.ts";
import { PlayerBar } from "./player-bar.ts";
import { choosePromotion } from "./promotion.ts";
import { MARKS, spokenMen } from "./words.ts";

export type Squares = Pick<Step, "from" | "to">;

/** A move that can be made on the board. */
export type Choice = Omit<Step, "number">;

export interface Diagram extends Pick<View, "fen" | "turn" | "check"> {
  last: Squares | null;
  legal: Choice[];
}

export interface Scene {
  view: Diagram;
  orientation: Color;
  /** Whose pieces can be taken up. Out of turn, that makes a premove. */
  movable?: Color | undefined;
  onMove?: (san: string) => void;
  /** Shown on the square of the last move. */
  mark?: Mark | null | undefined;
}

type Brush = Piece | null | "move";

const ARRANGING: Config = {
  check: false,
  lastMove: [],
  autoCastle: false,
  movable: { free: true, dests: new Map() },
  draggable: { deleteOnDropOff: true },
};

export function arrow(step: Squares, brush: string, lineWidth = 10): DrawShape {
  return { orig: step.from, dest: step.to, brush, modifiers: { lineWidth } };
}

export class Board {
  readonly players = { white: new PlayerBar("white"), black: new PlayerBar("black") };
  private readonly squares = box("squares");
  private readonly badge = span("");
  private readonly barText = span("text");
  private readonly bar = box("evaluation", box("white"), this.barText);
  private readonly root = byId("board");
  private readonly promotions = new Latest();
  private readonly ground: Api;
  private scene: Scene | undefined;

  constructor() {
    const frame = box("frame", this.squares, this.badge);
    this.root.replaceChildren(this.players.black.node, this.bar, frame, this.players.white.node);
    this.squares.setAttribute("role", "img");
    this.badge.setAttribute("aria-hidden", "true");
    this.ground = Chessground(this.squares, {
      ranksPosition: "left",
      animation: {
        enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches,
        duration: 180,
      },
      movable: {
        free: false,
        events: { after: (from, to) => void this.moved(from, to) },
      },
    });
    // Chessground remembers where it is, and only a scroll or a resize makes it look again.
    for (const type of ["mousedown", "touchstart"]) {
      frame.addEventListener(type, this.ground.state.dom.bounds.clear, {
        capture: true,
        passive: true,
      });
    }
  }

  show(scene: Scene): void {
    const { view, orientation, movable } = scene;
    const dests: Dests = new Map();
    for (const { from, to, rook } of view.legal) {
      dests.set(from, [...(dests.get(from) ?? []), to, ...(rook ? [rook] : [])]);
    }
    if (view.fen !== this.scene?.view.fen || !movable) this.promotions.next();
    if (!movable) this.ground.cancelMove();
    this.scene = scene;
    this.ground.state.movable.color = movable;
    this.ground.state.events = {};
    this.ground.set({
      fen: view.fen,
      orientation,
      turnColor: view.turn,
      check: view.check,
      lastMove: view.last ? [view.last.from, view.last.to] : [],
      movable: { dests, free: false },
      draggable: { deleteOnDropOff: false },
      autoCastle: true,
    });
    this.place(orientation, view.fen, `Board, ${view.turn} to move. ${spokenMen(view.fen)}`);
    this.showMark(scene);
  }

  /** Lets the men be set up freely. With a `brush`, a press puts that man on a square, or none. */
  arrange(men: string, orientation: Color, brush: Brush, onChange: (men: string) => void): void {
    const { ground } = this;
    const change = (): void => onChange(ground.getFen());
    const select = (key: Key): void => {
      if (brush === "move") return;
      const there = ground.state.pieces.get(key);
      const isSame = there?.role === brush?.role && there?.color === brush?.color;
      ground.setPieces(new Map([[key, brush && !isSame ? { ...brush } : undefined]]));
      change();
    };
    [this.scene, this.badge.hidden] = [undefined, true];
    ground.state.movable.color = brush === "move" ? "both" : undefined;
    // Setting the same men again would drop one that is being dragged from the palette.
    if (men !== ground.getFen()) ground.set({ fen: men });
    ground.set({ ...ARRANGING, orientation, events: { change, select } });
    this.showScore(undefined);
    this.point([]);
    this.place(orientation, men, `Board being set up. ${spokenMen(men)}`);
  }

  dragOnto(piece: Piece, press: MouseEvent): void {
    this.ground.state.dom.bounds.clear();
    this.ground.dragNewPiece({ ...piece }, press, true);
  }

  point(arrows: DrawShape[]): void {
    this.ground.setAutoShapes(arrows);
  }

  /** `undefined` takes the bar away. */
  showScore(score: Score | undefined): void {
    this.root.classList.toggle("with-evaluation", score !== undefined);
    if (!score) return;
    this.bar.style.setProperty("--chances", `${score.chances}%`);
    this.bar.dataset.leader = score.chances >= 50 ? "white" : "black";
    const pawns = score.text ? Math.abs(Number(score.text)) : NaN;
    this.barText.textContent = Number.isNaN(pawns)
      ? score.text.replace("#-", "#")
      : pawns.toFixed(pawns < 9.95 ? 1 : 0);
  }

  /** Lets `reply` change the position, and then makes any premove that is still legal. */
  keepingPremove(reply: () => void): void {
    const { premovable } = this.ground.state;
    const { current } = premovable;
    reply();
    if (current) premovable.current = current;
    this.ground.playPremove();
  }

  cancelPremove(): void {
    this.ground.cancelPremove();
  }

  private place(orientation: Color, fen: string, label: string): void {
    this.root.dataset.orientation = orientation;
    this.squares.setAttribute("aria-label", label);
    this.players[orientation].place("near", fen);
    this.players[opposite(orientation)].place("far", fen);
  }

  private showMark({ view, mark, orientation }: Scene): void {
    this.badge.hidden = !(mark && view.last);
    if (!mark || !view.last) return;
    const [file, rank] = [view.last.to.charCodeAt(0) - 97, Number(view.last.to[1]) - 1];
    const [column, row] = orientation === "white" ? [file, 7 - rank] : [7 - file, rank];
    this.badge.className = `badge ${MARKS[mark].className}`;
    this.badge.textContent = mark;
    this.badge.style.left = `${Math.min(column + 0.9, 7.78) * 12.5}%`;
    this.badge.style.top = `${Math.max(row + 0.1, 0.22) * 12.5}%`;
  }

  private async moved(from: Key, to: Key): Promise<void> {
    const view = this.scene?.view;
    if (!view) return;
    let steps = view.legal.filter(
      (step) => step.from === from && [step.to, step.rook].includes(to),
    );
    if (steps.length > 1) {
      const role = await choosePromotion(this.squares, view.turn, this.promotions.next());
      steps = steps.filter((step) => step.promotion === role);
    }
    const scene = this.scene;
    if (scene?.view.fen !== view.fen) return;
    if (steps[0] && scene.movable) scene.onMove?.(steps[0].san);
    else this.show(scene);
  }
}
