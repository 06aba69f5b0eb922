// The parts of `rocada annotate --json` that the page reads.

export type Side = "white" | "black";

/** From White's side. Mate in 0 is checkmate. */
export type Score = { cp: number } | { mate: number };

export interface Game {
  tags: Record<string, string>;
  result: string;
  fen: string;
  player: Side | null;
  summary: Record<Side, Summary | null>;
  notes: string | null;
  moves: Move[];
  /** Why the moves break off, if they do. */
  error?: string;
}

export interface Refusal {
  error: string;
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
}

export interface Move {
  san: string;
  score: Score;
  chances: number;
  best: { san: string; score: Score } | null;
  mark: string | null;
  comment: string | null;
  better: string[];
  refutation: string[];
  solutions: { moves: string[]; complete: boolean } | null;
  clock: number | null;
  hurried: boolean;
  own: Own | null;
}

/** What the PGN file itself said about a move. */
export interface Own {
  mark: string | null;
  notes: string | null;
  variations: { notes: string | null; moves: { san: string; own: Own | null }[] }[];
}

const MARK_CLASSES: Record<string, string> = {
  "?!": "inaccuracy",
  "?": "mistake",
  "??": "blunder",
  "!": "good",
  "!!": "good",
};

export function markClass(mark: string | null | undefined): string {
  return MARK_CLASSES[mark ?? ""] ?? "";
}

export function scoreText(score: Score): string {
  if ("mate" in score) return score.mate === 0 ? "checkmate" : `#${score.mate}`;
  return (score.cp > 0 ? "+" : "") + (score.cp / 100).toFixed(2);
}

/** PGN fills a tag whose value is unknown with question marks. */
export function knownTag(game: Game, name: string): string | undefined {
  const value = game.tags[name]?.replaceAll(".??", "");
  return value && /[^?\- ]/.test(value) ? value : undefined;
}

export function playerName(game: Game, side: Side): string {
  const tag = side === "white" ? "White" : "Black";
  return knownTag(game, tag) ?? tag;
}
