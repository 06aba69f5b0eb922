// Reviews as earlier pages stored them. They stay as they are, and are read into today's form.

import type { Rules } from "../rocada/rules.ts";
import type { Color, Mark, Score, Step, Study } from "../rocada/types.ts";
import type { Evaluation, Played, Report, Summary } from "../viewer/schema.ts";

interface EarlierSummary {
  accuracy: number | null;
  averageLoss: number | null;
  phases: Summary["accuracy_by_phase"];
  marks: Partial<Record<Mark, number>>;
}

export interface EarlierReview extends Record<Color, EarlierSummary> {
  moves: {
    move: Step;
    before: Score;
    after: Score;
    mark: Mark | null;
    comment: string | null;
    isBest: boolean;
    isHurried: boolean;
    better: Step[];
    refutation: Step[];
  }[];
  pgn: string;
}

export function asReport(rules: Rules, study: Study, review: EarlierReview): Report {
  const play = (start: string, { san, from, to }: Step): Played => {
    const { fen } = rules.ask("view", { game: { start, chess960: study.chess960, moves: [san] } });
    return { san, move: from + to, fen };
  };
  const line = (fen: string, steps: Step[]): Played[] =>
    steps.map((step) => {
      const played = play(fen, step);
      fen = played.fen;
      return played;
    });
  const game = line(
    study.start,
    review.moves.map(({ move }) => move),
  );
  const moves = review.moves.map((old, index) => {
    const played = game[index] as Played;
    const best = old.isBest ? old.move : old.better[0];
    const notes = study.line.plies[index]?.comment;
    return {
      ...played,
      score: evaluation(old.after),
      chances: old.after.chances,
      best: best ? { san: best.san, score: evaluation(old.before) } : null,
      mark: old.mark,
      comment: old.comment,
      better: old.better.map(({ san }) => san),
      refutation: old.refutation.map(({ san }) => san),
      lines: {
        better: line(game[index - 1]?.fen ?? study.start, old.better),
        refutation: line(played.fen, old.refutation),
      },
      tries: null,
      hurried: old.isHurried,
      own: notes ? { mark: null, notes, variations: [] } : null,
    };
  });
  const { white, black, heading } = study;
  const tags = {
    White: white.name,
    WhiteElo: white.rating,
    Black: black.name,
    BlackElo: black.rating,
  };
  return {
    tags: { ...tags, Event: heading.event, Date: heading.date },
    result: heading.result,
    fen: study.start,
    player: null,
    summary: { white: summary(review.white), black: summary(review.black) },
    notes: study.line.comment,
    moves,
  };
}

/** From `+0.31`, `#-2`, or the result after checkmate. */
function evaluation({ text }: Score): Evaluation {
  if (text.startsWith("#")) return { mate: Number(text.slice(1)) };
  return Number.isNaN(Number(text)) ? { mate: 0 } : { cp: Math.round(100 * Number(text)) };
}

function summary({ accuracy, averageLoss, phases, marks }: EarlierSummary): Summary | null {
  if (accuracy === null) return null;
  return {
    accuracy,
    accuracy_by_phase: phases,
    average_loss: Math.round(averageLoss ?? 0),
    inaccuracies: marks["?!"] ?? 0,
    mistakes: marks["?"] ?? 0,
    blunders: marks["??"] ?? 0,
    only_moves: marks["!"] ?? 0,
    sacrifices: marks["!!"] ?? 0,
    hurried_errors: null,
    kinds: {},
  };
}
