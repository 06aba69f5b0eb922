// The JSON of crates/web. A move goes by its SAN.

import type { Color, Key, Role } from "@lichess-org/chessground/types";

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
  reason: string | null;
}

export interface MoveReview {
  move: Step;
  side: Color;
  before: Score;
  after: Score;
  mark: Mark | null;
  comment: string | null;
  /** The reason without its moves, which gives no answer away. */
  claim: string | null;
  isBest: boolean;
  isError: boolean;
  isHurried: boolean;
  better: Step[];
  refutation: Step[];
}

export interface Summary {
  accuracy: number | null;
  averageLoss: number | null;
  phases: Record<"opening" | "middlegame" | "ending", number | null>;
  marks: Partial<Record<Mark, number>>;
}

export interface Review extends Record<Color, Summary> {
  moves: MoveReview[];
  /** The main line with the review written into it. */
  pgn: string;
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
}

/** What each task takes, what it gives, and what it shows on the way. */
export interface Tasks {
  reply: [{ game: Game; rating: number | null; clock: [number, number] | null }, string, never];
  draw: [{ game: Game }, boolean, never];
  hint: [{ game: Game }, Hint, never];
  analyse: [{ game: Game }, Analysis, Analysis];
  review: [{ pgn: string }, Review, { done: number; total: number }];
  judge: [{ game: Game }, MoveReview, never];
}

export type Envelope = { result: unknown } | { progress: unknown } | { error: string };
