// A game and its variations as positions that know their neighbours.

import { Castles, Chess, castlingSide } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { type NormalMove, type SquareName } from "chessops/types";
import { kingCastlesTo, makeSquare, opposite } from "chessops/util";

import type { Game, Move, Own } from "./data";

/** A position, and the move that led to it. */
export interface Step {
  position: Chess;
  san: string;
  squares?: [SquareName, SquareName];
  previous?: Step;
  next?: Step;
  /** The move of the game that this step is, or that its variation belongs to. 0 is the start. */
  ply: number;
  /** Only on the main line. */
  review?: Move;
  own?: Own | null;
  variations: Variation[];
}

export interface Variation {
  kind: "better" | "refutation" | "own";
  notes?: string | null;
  first: Step;
}

/** The start, and then a step for each move. */
export function mainLine(game: Game): [Step, ...Step[]] {
  let step: Step = { position: startOf(game.fen), san: "", ply: 0, variations: [] };
  const steps: [Step, ...Step[]] = [step];
  for (const review of game.moves) {
    const before = step;
    step = before.next = { ...after(before, review.san, steps.length), review };
    addVariation(step, "refutation", step, review.refutation);
    addVariation(step, "better", before, review.better);
    addOwn(step, before, review.own);
    steps.push(step);
  }
  return steps;
}

/** Rocada has checked the position, and accepts some that no game could reach. */
function startOf(fen: string): Chess {
  const setup = parseFen(fen).unwrap();
  const { board, turn, epSquare, halfmoves, fullmoves } = setup;
  const castles = Castles.fromSetup(setup);
  return Object.assign(Chess.default(), { board, turn, epSquare, halfmoves, fullmoves, castles });
}

/** The step that `san` leads to. It is not yet the `next` of any. */
export function after(previous: Step, san: string, ply: number): Step {
  const position = previous.position.clone();
  const move = parseSan(position, san) as NormalMove | undefined;
  const squares = move && squaresOf(position, move);
  if (move) {
    position.play(move);
  } else {
    // An analyst's pass.
    if (position.turn === "black") position.fullmoves += 1;
    position.turn = opposite(position.turn);
    position.epSquare = undefined;
  }
  return { position, san, squares, previous, ply, variations: [] };
}

function squaresOf(position: Chess, move: NormalMove): [SquareName, SquareName] {
  const side = castlingSide(position, move);
  const kingTo = side && kingCastlesTo(position.turn, side);
  const to = kingTo === undefined || kingTo === move.from ? move.to : kingTo;
  return [makeSquare(move.from), makeSquare(to)];
}

function addVariation(owner: Step, kind: Variation["kind"], start: Step, sans: string[]): Step[] {
  const steps: Step[] = [];
  for (const san of sans) {
    const last = steps.at(-1);
    const step = after(last ?? start, san, owner.ply);
    if (last) last.next = step;
    else owner.variations.push({ kind, first: step });
    steps.push(step);
  }
  return steps;
}

function addOwn(owner: Step, before: Step, own: Own | null | undefined): void {
  owner.own = own;
  for (const { notes, moves } of own?.variations ?? []) {
    const sans = moves.map((move) => move.san);
    const steps = addVariation(owner, "own", before, sans);
    Object.assign(owner.variations.at(-1) ?? {}, { notes });
    steps.forEach((step, index) => addOwn(step, step.previous ?? before, moves[index]?.own));
  }
}

/** Such as `12... Nf6`. Black's number is left out where White's move stands just before. */
export function numbered(step: Step, alone = true): string {
  const { turn, fullmoves } = step.previous?.position ?? step.position;
  if (turn === "white") return `${fullmoves}.\u00a0${step.san}`;
  return alone ? `${fullmoves}...\u00a0${step.san}` : step.san;
}

export function markOf(step: Step): string {
  return step.own?.mark ?? step.review?.mark ?? "";
}
