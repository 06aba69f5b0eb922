import type { App } from "../mode.ts";
import type { Puzzle } from "../rocada/types.ts";
import type { Problem } from "../viewer/exercise.ts";

/** A puzzle of the library's, whose tries the engine judges. */
export function searched(app: App, puzzle: Puzzle): Problem {
  const { rules, thinker } = app;
  const game = { start: puzzle.fen, chess960: puzzle.chess960, moves: [] };
  return {
    ...puzzle,
    legal: rules.ask("view", { game }).legal,
    read: (text) => rules.ask("move", { game, text }),
    judge(san, signal, done) {
      thinker.start(
        "attempt",
        { puzzle, san },
        {
          signal,
          done: (step) => done(step.try, step.next ? searched(app, step.next) : undefined),
        },
      );
    },
  };
}
