// A report's moves as positions that know their neighbours. It applies no rule of chess.

import type { Key } from "@lichess-org/chessground/types";

import type { Color, Line, Ply, Score } from "../rocada/types.ts";
import type { Diagram, Squares } from "../ui/board.ts";
import type { Own, Played, Report, ReviewedMove, Scored } from "./schema.ts";

/** The start, or a move with the position after it. */
export interface Place extends Ply, Played {
  previous?: Place;
  next?: Place;
  /** The move of the game that this is, or that its line belongs to. The start has 0. */
  ply: number;
  /** Only for a move of the game. */
  review?: ReviewedMove;
  better?: Place[];
  refutation?: Place[];
}

export class Places {
  readonly start: Place;
  /** The start, and then each move of the game. */
  readonly game: Place[];
  /** The game with its own notes. The review's lines are not in it. */
  readonly line: Line;
  readonly byId: Place[] = [];

  constructor({ fen, moves, notes }: Report) {
    this.start = this.add({ san: "", move: "", fen }, undefined, 0);
    let previous = this.start;
    const plies = moves.map((review, index) => {
      const place = this.add(review, previous, index + 1);
      Object.assign(place, { review, mark: review.mark });
      place.better = this.addLine(review.lines.better, previous, place.ply);
      place.refutation = this.addLine(review.lines.refutation, place, place.ply);
      this.addOwn(place, previous, review.own);
      return (previous = previous.next = place);
    });
    this.game = [this.start, ...plies];
    this.line = { comment: notes ?? "", plies };
  }

  private add({ san, move, fen }: Played, previous: Place | undefined, ply: number): Place {
    const number = previous ? numberAt(previous.fen) : "";
    const notes = { mark: null, signs: "", comment: "", variations: [] };
    const place = { id: this.byId.length, san, move, fen, number, previous, ply, ...notes };
    this.byId.push(place);
    return place;
  }

  private addLine(moves: (Played & { own?: Own | null })[], from: Place, ply: number): Place[] {
    let previous = from;
    return moves.map((move) => {
      const place = this.add(move, previous, ply);
      this.addOwn(place, previous, move.own);
      if (previous !== from) previous.next = place;
      return (previous = place);
    });
  }

  /** The file's mark stands in brackets, apart from the review's. */
  private addOwn(place: Place, previous: Place, own: Own | null | undefined): void {
    if (!own) return;
    place.signs = own.mark ? `(${own.mark})` : "";
    place.comment = own.notes ?? "";
    place.variations = own.variations.map(({ notes, moves }) => ({
      comment: notes ?? "",
      plies: this.addLine(moves, previous, place.ply),
    }));
  }
}

export function turnAt(fen: string): Color {
  return fen.split(" ")[1] === "w" ? "white" : "black";
}

/** That of the move to be made, such as `12...` */
export function numberAt(fen: string): string {
  return `${fen.split(" ")[5] ?? ""}${turnAt(fen) === "white" ? "." : "..."}`;
}

/** A pass has none. */
export function squaresOf({ move }: { move: string }): Squares | null {
  return /^[a-h]/.test(move)
    ? { from: move.slice(0, 2) as Key, to: move.slice(2, 4) as Key }
    : null;
}

export function diagram(fen: string, last: Omit<Played, "fen"> | null): Diagram {
  const check = /[+#]$/.test(last?.san ?? "");
  return { fen, turn: turnAt(fen), check, last: last && squaresOf(last), legal: [] };
}

export function isError({ mark }: ReviewedMove): boolean {
  return mark?.startsWith("?") ?? false;
}

export function scoreOf({ score, chances }: Scored): Score {
  if ("cp" in score)
    return { text: (score.cp > 0 ? "+" : "") + (score.cp / 100).toFixed(2), chances };
  return { text: score.mate ? `#${score.mate}` : chances > 50 ? "1-0" : "0-1", chances };
}
