// The JSON of crates/web. A move goes by its SAN.

import type { Color, Key, Role } from "@lichess-org/chessground/types";

import type { Played, PlayerRecord, Report, ReviewedMove, Try } from "../viewer/schema.ts";

export type { Color };

export interface Game {
  start: string;
  chess960: boolean;
  moves: string[];
}

export interface Step {
  san: string;
  /** `12.` or `12...` */
  number: string;
  from: Key;
  to: Key;
  /** Only for castling. */
  rook: Key | null;
  promotion: Role | null;
}

export interface Outcome {
  winner: Color | null;
  text: string;
}

export interface View {
  fen: string;
  turn: Color;
  check: boolean;
  last: Step | null;
  legal: Step[];
  outcome: Outcome | null;
  /** The last named position on the way here. */
  opening: string | null;
}

export type Mark = "!!" | "!" | "!?" | "?!" | "?" | "??";

export interface Ply {
  /** Unique in its game, until that is edited. */
  id: number;
  san: string;
  number: string;
  mark: Mark | null;
  /** Its other glyphs, such as `±`. */
  signs: string;
  comment: string;
  variations: Line[];
}

export interface Line {
  comment: string;
  plies: Ply[];
}

export interface Player {
  name: string | null;
  rating: string | null;
}

export interface Heading {
  white: string | null;
  black: string | null;
  date: string | null;
  event: string | null;
  /** Its name, or else its first moves. */
  opening: string;
  result: string;
  plies: number;
  /** Equal for games with the same start, main line and ending. */
  fingerprint: string;
}

export interface Study extends Record<Color, Player> {
  pgn: string;
  start: string;
  chess960: boolean;
  heading: Heading;
  line: Line;
}

export interface Opened {
  /** A game with a `fault` ends before its illegal move. */
  games: ({ heading: Heading; pgn: string; fault?: string } | { error: string })[];
  hasMore: boolean;
}

export interface Score {
  text: string;
  /** White's, in percent. */
  chances: number;
}

export interface Analysis {
  depth: number;
  speed: number;
  lines: { score: Score; moves: Step[] }[];
}

export interface Hint {
  move: Step;
  reason: string;
}

export interface Review extends Report {
  /** The main line with the review written into it. */
  pgn: string;
}

/** It has more fields, which the library needs back. */
export interface Puzzle {
  goal: string;
  task: string;
  /** The place of the mistake in its game, from 0. */
  ply: number;
  side: Color;
  fen: string;
  chess960: boolean;
  last: Played | null;
  line: Played[];
  lesson: string | null;
}

interface Reviewed {
  pgn: string;
  review: Review;
}

interface PlayersGame extends Reviewed {
  side: Color;
}

/** What each question takes, and what it gives. */
export interface Questions {
  ratings: [object, { lowest: number; highest: number }];
  start: [{ number: number }, string];
  view: [{ game: Game }, View];
  move: [{ game: Game; text: string }, string];
  couldMate: [{ game: Game }, boolean];
  record: [{ game: Game; tags: [string, string][]; secondsLeft: number[] }, Study];
  study: [{ pgn: string }, Study];
  add: [{ pgn: string; path: string[] }, Study];
  cut: [{ pgn: string; id: number }, Study];
  annotated: [{ pgn: string; review: string }, string];
  report: [Reviewed, Report];
  retry: [{ pgn: string; ply: number; move: ReviewedMove }, Puzzle];
}

/** What each task takes, what it gives, and what it shows on the way. */
export interface Tasks {
  reply: [{ game: Game; rating: number | null; clock: [number, number] | null }, string, never];
  draw: [{ game: Game }, boolean, never];
  hint: [{ game: Game }, Hint, never];
  analyse: [{ game: Game }, Analysis, Analysis];
  review: [{ pgn: string; done: ReviewedMove[] }, Review, { done: number; part?: ReviewedMove[] }];
  attempt: [{ puzzle: Puzzle; san: string }, { try: Try; next: Puzzle | null }, never];
  tally: [{ game: PlayersGame; afresh: boolean }, { record: PlayerRecord; puzzles: number }, never];
  puzzles: [{ games: PlayersGame[] }, Puzzle[][], never];
}

export type Envelope = { result: unknown } | { progress: unknown } | { error: string };
