// The board: a position with its arrows, and moves by hand when they are asked for.

import { Chessground } from "@lichess-org/chessground";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { normalizeMove } from "chessops/chess";
import { chessgroundDests } from "chessops/compat";
import { makeBoardFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import type { NormalMove } from "chessops/types";
import { parseUci, squareRank } from "chessops/util";

import type { Side } from "./data";
import { button, element } from "./dom";
import type { Step } from "./tree";

export type Brush = "green" | "red" | "yellow" | "blue";

export interface Board {
  element: HTMLElement;
  /** With `onMove`, the side to move can be played by hand. */
  show(step: Step, arrows: [Step | undefined, Brush][], onMove?: (san: string) => void): void;
  flip(): void;
  destroy(): void;
}

const PROMOTIONS = ["queen", "rook", "bishop", "knight"] as const;

/** `parent` must be in the document, since the board measures itself. */
export function createBoard(parent: HTMLElement, orientation: Side): Board {
  const squares = element("div", "");
  const choices = element("div", "promotion");
  const frame = element("div", "board", squares, choices);
  parent.append(frame);
  const ground = Chessground(squares, {
    orientation,
    animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 150 },
    movable: { free: false },
    premovable: { enabled: false },
    drawable: { enabled: false },
    disableContextMenu: false,
  });

  function dropped(step: Step, from: Key, to: Key, onMove: (san: string) => void): void {
    const { position } = step;
    const move = parseUci(from + to) as NormalMove;
    const play = (chosen: NormalMove) => onMove(makeSan(position, normalizeMove(position, chosen)));
    if (position.board.pawn.has(move.from) && squareRank(move.to) % 7 === 0) {
      const choice = (promotion: NormalMove["promotion"] & string) =>
        button(promotion, () => play({ ...move, promotion }));
      choices.replaceChildren(...PROMOTIONS.map(choice));
    } else {
      play(move);
    }
  }

  return {
    element: frame,
    show(step, arrows, onMove) {
      const { position } = step;
      const shapes = arrows.flatMap(([arrow, brush]): DrawShape[] =>
        arrow?.squares ? [{ orig: arrow.squares[0], dest: arrow.squares[1], brush }] : [],
      );
      choices.replaceChildren();
      frame.classList.toggle("movable", Boolean(onMove));
      ground.cancelMove();
      ground.set({
        fen: makeBoardFen(position.board),
        turnColor: position.turn,
        check: position.isCheck(),
        lastMove: step.squares,
        movable: {
          color: onMove && position.turn,
          dests: onMove ? chessgroundDests(position) : new Map(),
          events: { after: (from, to) => onMove && dropped(step, from, to, onMove) },
        },
        drawable: { autoShapes: shapes },
      });
    },
    flip: ground.toggleOrientation,
    destroy: ground.destroy,
  };
}
