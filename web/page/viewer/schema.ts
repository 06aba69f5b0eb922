// What the viewer reads of `rocada annotate --json`. docs/review.md describes the fields.

import type { Color, Mark } from "../rocada/types.ts";

/** From White's side. Mate in 0 is checkmate. */
export type Evaluation = { cp: number } | { mate: number };

export interface Scored {
  score: Evaluation;
  /** White's, in percent. */
  chances: number;
}

/** A move, with the position after it. */
export interface Played {
  san: string;
  move: string;
  fen: string;
}

export interface Report {
  tags: Partial<Record<string, string | null>>;
  result: string;
  fen: string;
  opening?: { eco: string; name: string } | null;
  player: Color | null;
  summary: Record<Color, Summary | null>;
  notes: string | null;
  moves: ReviewedMove[];
  /** Why the moves break off, if they do. */
  error?: string;
}

export interface ReviewedMove extends Played, Scored {
  best: { san: string; score: Evaluation } | null;
  mark: Mark | null;
  comment: string | null;
  lines: Record<"better" | "refutation", Played[]>;
  /** Every legal move in its place. */
  tries: Try[] | null;
  hurried: boolean;
  own: Own | null;
}

/** What the PGN itself said about a move. */
export interface Own {
  mark: Mark | null;
  notes: string | null;
  variations: { notes: string | null; moves: (Played & { own: Own | null })[] }[];
}

/** One that is listed among `tries`, and not searched, has little more than its verdict. */
export interface Try extends Omit<Played, "fen"> {
  good: boolean;
  best?: boolean;
  fen?: string;
  text?: string | null;
  refutation?: Played[];
}

export interface Summary {
  accuracy: number;
  accuracy_by_phase: Record<"opening" | "middlegame" | "ending", number | null>;
  average_loss: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  only_moves: number;
  sacrifices: number;
  hurried_errors: number | null;
  /** How often each kind of mistake was made. */
  kinds: Record<string, number>;
}

export interface Results {
  games: number;
  won: number;
  drawn: number;
  lost: number;
}

/** A player's games, summed up. */
export interface PlayerRecord {
  names: string[];
  results: Results;
  summary: Summary | null;
  rating: { estimate: number; low: number; high: number } | null;
  openings: { name: string; side: Color; results: Results; accuracy: number | null }[];
  recurring: { opening: string | null; move: string; count: number; comment: string | null }[];
}
