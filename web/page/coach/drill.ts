// A player's own mistakes as puzzles. One that is failed comes again at the end.

import { opposite } from "@lichess-org/chessground/util";

import type { SavedGame } from "../games/database.ts";
import { type App, BoardScreen } from "../mode.ts";
import { searched } from "../review/puzzles.ts";
import type { Color, Puzzle } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { button, tool } from "../ui/buttons.ts";
import { box, type Child, element, refill } from "../ui/dom.ts";
import { titleOf } from "../ui/game-summary.ts";
import { takeKey } from "../ui/stepping.ts";
import { counted } from "../ui/words.ts";
import { Exercise } from "../viewer/exercise.ts";
import { diagram } from "../viewer/places.ts";
import { SIDES } from "../viewer/summary.ts";

/** Of the puzzles that were solved, the latest are remembered. */
const MOST_REMEMBERED = 5000;

interface Entry {
  /** Names the puzzle from one visit to the next. */
  key: string;
  game: SavedGame;
  puzzle: Puzzle;
}

export class Drill extends BoardScreen {
  private all: Entry[] = [];
  /** Those that are not solved yet, in the order of asking. */
  private queue: Entry[] = [];
  private current: Entry | undefined;
  private orientation: Color = "white";
  private readonly exercise = new Exercise(this.app.board);
  private readonly count = element("p");
  private readonly progress = element("progress", { "aria-label": "Puzzles solved" });
  private readonly source = element("p", { className: "note" });
  private readonly message = box("form");
  private readonly page = box(
    "page drill",
    this.exercise.node,
    box("card tally", this.count, this.progress, this.source),
    box(
      "toolbar errands",
      tool("previous", "Coach", () => (location.hash = "coach")),
      tool("flip", "Flip", () => this.flip()),
      tool("review", "The game", () => this.showGame()),
      tool("next", "Skip", () => this.next()),
    ),
  );

  constructor(app: App) {
    super(app);
    app.thinker.watch(() => {
      if (this.isActive && app.thinker.state === "failed") this.say("The engine cannot run");
    });
  }

  override leave(): void {
    super.leave();
    this.exercise.stop();
  }

  takeKey(event: KeyboardEvent): void {
    takeKey(event, this.panel, { f: () => this.flip() });
  }

  protected render(): void {
    const { app } = this;
    app.board.show({ view: diagram("8/8/8/8/8/8/8/8 w", null), orientation: "white" });
    app.board.showScore(undefined);
    for (const side of SIDES) app.board.players[side].introduce({ name: null, rating: null });
    this.say(app.thinker.state === "failed" ? "The engine cannot run" : "Finding your mistakes…");
    void this.load(this.tasks.next());
  }

  private async load(signal: AbortSignal): Promise<void> {
    const { pupil, games, thinker } = this.app;
    const reading = pupil.reviewed.map(async ([game, side]) => {
      const review = await games.review(game);
      return review ? [{ game, reviewed: { pgn: game.pgn, review, side } }] : [];
    });
    const read = (await Promise.all(reading)).flat();
    const done = (puzzles: Puzzle[][]): void => {
      this.all = read.flatMap(({ game }, index) =>
        (puzzles[index] ?? []).map((puzzle) => {
          const key = `${game.heading.fingerprint} ${puzzle.ply} ${puzzle.goal}`;
          return { key, game, puzzle };
        }),
      );
      const solved = new Set(solvedKeys());
      [this.queue, this.current] = [this.all.filter(({ key }) => !solved.has(key)), undefined];
      this.next();
    };
    if (!signal.aborted)
      thinker.start("puzzles", { games: read.map(({ reviewed }) => reviewed) }, { signal, done });
  }

  /** The puzzle on the board goes to the end, unless it is solved. */
  private next(): void {
    const [first, ...others] = this.queue;
    if (first && first === this.current) this.queue = [...others, first];
    const [entry] = this.queue;
    this.current = entry;
    if (!entry) {
      this.finish();
      return;
    }
    const { game, puzzle } = entry;
    const { app } = this;
    this.orientation = puzzle.side;
    this.showPage(this.page);
    for (const side of SIDES)
      app.board.players[side].introduce({ name: game.heading[side], rating: null });
    this.source.textContent = [titleOf(game.heading), game.heading.date].filter(Boolean).join(", ");
    this.showCount();
    this.exercise.pose(searched(app, puzzle), puzzle.side, {
      onward: ["Next", () => this.next()],
      onEnd: (isFlawless) => {
        if (!isFlawless) return;
        this.queue = this.queue.filter((other) => other !== entry);
        store("solved", [...solvedKeys(), entry.key].slice(-MOST_REMEMBERED));
        this.showCount();
      },
    });
  }

  private showCount(): void {
    const solved = this.all.length - this.queue.length;
    [this.progress.max, this.progress.value] = [this.all.length, solved];
    this.count.textContent = `${solved} of ${this.all.length} solved`;
  }

  private finish(): void {
    const again = (): void => {
      const own = new Set(this.all.map(({ key }) => key));
      store(
        "solved",
        solvedKeys().filter((key) => !own.has(key)),
      );
      this.queue = this.all;
      this.next();
    };
    if (this.all.length === 0) {
      this.say("There is nothing to drill yet");
      return;
    }
    this.say(`${counted(this.all.length, "puzzle")} solved`, button("Start over", again));
  }

  private say(title: string, ...buttons: Child[]): void {
    this.exercise.stop();
    this.showPage(this.message);
    const back = button("Back to the coach", () => (location.hash = "coach"), "primary");
    refill(this.message, element("h2", {}, title), box("buttons", back, ...buttons));
  }

  private flip(): void {
    this.orientation = opposite(this.orientation);
    this.exercise.turn(this.orientation);
  }

  private showGame(): void {
    const { current, app } = this;
    if (current) app.review(current.game, app.pupil.sideOf(current.game), current.puzzle.ply + 1);
  }
}

function solvedKeys(): string[] {
  let keys: string[] = [];
  restore<string[]>("solved", (stored) => (keys = stored));
  return keys;
}
