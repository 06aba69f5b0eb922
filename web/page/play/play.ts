// Playing against Rocada.

import { opposite } from "@lichess-org/chessground/util";

import { openBookmark, setBookmark } from "../games/bookmarks.ts";
import type { SavedGame } from "../games/database.ts";
import { Draft } from "../games/draft.ts";
import { type App, Mode } from "../mode.ts";
import { Refusal } from "../refusal.ts";
import type { Game, Hint } from "../rocada/types.ts";
import { arrow } from "../ui/board.ts";
import { announce, box, capitalised, saveFile } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { spoken } from "../ui/words.ts";
import { Controls } from "./controls.ts";
import { Match, newScoresheet, type Scoresheet, startOf } from "./match.ts";
import { askReply } from "./reply.ts";
import { Setup } from "./setup.ts";
import { advice, headline } from "./status.ts";

const TICK_MS = 100;

export class Play extends Mode {
  private match: Match | undefined;
  private isSettingUp = true;
  private draft = new Draft();
  /** Another tab has the game now, so this one runs no clock and makes no move. */
  private isElsewhere = false;
  /** The start that the board shows while a game is being set up. */
  private preview: Game;
  /** What Rocada has said since the last move. */
  private remark = "";
  private hint: Hint | undefined;
  private readonly setup = new Setup(this.app.rules, {
    change: () => this.openSetup(),
    start: () => this.start(newScoresheet(this.setup.settings, this.preview)),
    cancel: () => this.takeUp(),
  });
  private readonly controls = new Controls({
    hint: () => this.askHint(),
    takeBack: () => this.change((match) => match.takeBack(), "Taken back."),
    draw: () => this.offerDraw(),
    resign: () => this.resign(),
    download: () => saveFile("rocada-game.pgn", this.cursor.study.pgn),
    newGame: () => this.openSetup(),
    review: () =>
      this.app.review(this.app.games.find(this.draft, this.cursor.study), this.orientation),
    rematch: () => this.rematch(),
    takeUp: () => this.takeUp(),
  });
  private readonly field = moveField("play-move", (text) => this.type(text));
  private readonly page = box(
    "page",
    ...this.controls.nodes,
    this.opening,
    this.moveList.node,
    this.stepper,
    this.field.node,
  );

  constructor(app: App) {
    super(app, "The moves will appear here.");
    this.preview = startOf(app.rules, this.setup.settings.chess960);
    openBookmark("play", app.games, (game) => this.open(game));
    if (!this.match) this.openSetup();
    // A hint that was asked for while the engine was loading is still wanted.
    app.thinker.watch(() => (app.thinker.state === "ready" ? this.run() : this.proceed()));
    app.games.onClaim = (id) => {
      if (id !== this.draft.id) return;
      this.isElsewhere = true;
      this.match?.stopClock();
      this.proceed();
    };
    setInterval(() => this.tick(), TICK_MS);
    // A phone may end a hidden page without another word.
    for (const type of ["pagehide", "visibilitychange"]) {
      addEventListener(type, () => {
        if (this.match?.timed) this.save();
      });
    }
  }

  override enter(): void {
    super.enter();
    this.proceed();
  }

  override leave(): void {
    super.leave();
    this.pause();
  }

  open({ id, sheet }: SavedGame): void {
    if (!sheet) return;
    this.seat(sheet);
    // The PGN of the sheet, and not the saved one, so that playing on cannot wipe out an analysis.
    this.draft = new Draft({ id, pgn: this.cursor.study.pgn }, () => this.remember());
    this.remember();
  }

  protected render(): void {
    if (!this.isActive) return;
    const { board } = this.app;
    const match = this.isSettingUp ? undefined : this.match;
    this.showPage(match ? this.page : this.setup.node);
    board.showScore(undefined);
    board.point(this.hint && this.cursor.isAtEnd ? [arrow(this.hint.move, "green")] : []);
    if (match) this.renderMatch(match);
    else this.renderSetup();
    this.showClocks();
  }

  private renderSetup(): void {
    const { settings } = this.setup;
    const sheet = newScoresheet(
      settings,
      this.preview,
      settings.side === "black" ? "black" : "white",
    );
    this.cursor.load(new Match(this.app.rules, sheet).study(), []);
    this.setup.cancel.hidden = !this.match;
    // Making White's first move is another way to start, unless a game is going on.
    const isOpen = settings.side === "white" && (!this.match || this.match.outcome);
    const onMove = (san: string): void => {
      this.start(sheet);
      this.play(san);
    };
    this.showBoard({ view: this.view(), movable: isOpen ? "white" : undefined, onMove });
  }

  private renderMatch(match: Match): void {
    const { outcome, scoresheet } = match;
    const [view, isHere] = [this.view(), !this.isElsewhere];
    const movable = !outcome && isHere && this.cursor.isAtEnd ? scoresheet.player : undefined;
    this.showBoard({ view, movable, onMove: (san) => this.play(san) });
    this.field.showFor(view.fen);
    this.controls.say(...this.describe(match));
    this.controls.offer(match, { isHere, hasEngine: this.app.thinker.state !== "failed" });
  }

  private describe(match: Match): [title: string, detail: string] {
    if (this.isElsewhere) return ["Open in another tab", "The game goes on there."];
    if (!match.outcome && !this.cursor.isAtEnd)
      return ["An earlier position", "Go to the end to play on."];
    return [headline(match, this.app.thinker), this.remark || advice(match)];
  }

  private openSetup(): void {
    const { chess960, side } = this.setup.settings;
    if (!this.isSettingUp || chess960 !== this.preview.chess960)
      this.preview = startOf(this.app.rules, chess960);
    this.pause();
    this.isSettingUp = true;
    this.hint = undefined;
    this.orientation = side === "black" ? "black" : "white";
    this.render();
  }

  private seat(sheet: Scoresheet): void {
    const match = new Match(this.app.rules, sheet);
    this.cursor.load(match.study(), sheet.game.moves);
    [this.match, this.orientation, this.isSettingUp] = [match, sheet.player, false];
    [this.isElsewhere, this.remark, this.hint] = [false, "", undefined];
  }

  private start(sheet: Scoresheet): void {
    // A game without a move is not worth its row in My games.
    const isReused = !this.isElsewhere && this.app.games.get(this.draft.id)?.heading.plies === 0;
    if (!isReused) this.draft = new Draft(undefined, () => this.remember());
    this.seat(sheet);
    this.remember();
    this.change(() => undefined, `You play ${sheet.player}.`);
  }

  /** Goes back to the game, from the form or from another tab. */
  private takeUp(): void {
    const saved = this.app.games.get(this.draft.id);
    if (this.isElsewhere && saved) this.open(saved);
    else if (this.match) this.seat(this.match.scoresheet);
    this.proceed();
    this.panel.focus({ preventScroll: true });
  }

  private rematch(): void {
    const sheet = this.match?.scoresheet;
    if (sheet) this.start(newScoresheet(sheet.settings, sheet.game, opposite(sheet.player)));
  }

  /** Every change to the game goes through here, and is shown, said, saved and answered. */
  private change(action: (match: Match) => void, news: string): void {
    const { match } = this;
    if (!match || this.isElsewhere) return;
    action(match);
    [this.remark, this.hint] = ["", undefined];
    this.cursor.load(match.study(), match.scoresheet.game.moves);
    this.app.board.cancelPremove();
    this.app.games.claim(this.draft.id);
    this.save();
    this.proceed();
    const { outcome } = match;
    announce(outcome ? `${news} ${outcome.text}. ${headline(match, this.app.thinker)}.` : news);
  }

  /** Goes on afresh, without what Rocada was saying or working on. */
  private proceed(): void {
    this.tasks.next();
    this.remark = "";
    this.run();
  }

  /** Runs the clock, and asks Rocada for its move if that is due. */
  private run(): void {
    const { thinker, games, board } = this.app;
    const { match } = this;
    if (match && this.isActive && !this.isSettingUp && !this.isElsewhere && !match.outcome) {
      games.claim(this.draft.id);
      if (thinker.state === "ready") match.startClock();
      else match.stopClock();
      if (thinker.state === "ready" && !match.isPlayersTurn)
        askReply(thinker, match, this.tasks.next(), (...reply) =>
          board.keepingPremove(() => this.play(...reply)),
        );
    }
    this.render();
  }

  private pause(): void {
    this.tasks.next();
    if (!this.match?.timed) return;
    this.match.stopClock();
    this.save();
  }

  private play(san: string, acceptsDraw = false): void {
    const news = `${this.match?.isPlayersTurn ? "You" : "Rocada"}: ${spoken(san)}.`;
    this.change((match) => match.play(san, acceptsDraw), news);
  }

  private type(text: string): void {
    const { match } = this;
    if (this.isElsewhere) throw new Refusal("the game is open in another tab");
    if (!match?.isPlayersTurn)
      throw new Refusal(match?.outcome ? "the game is over" : "it is Rocada's move");
    this.play(this.app.rules.ask("move", { game: match.scoresheet.game, text }));
  }

  private say(remark: string): void {
    this.remark = remark;
    this.render();
    announce(remark);
  }

  private askHint(): void {
    this.cursor.step("last");
    const done = (hint: Hint): void => {
      this.hint = hint;
      this.say(`Try ${hint.move.san}. ${hint.reason}`);
    };
    this.app.thinker.start("hint", { game: this.cursor.game }, { signal: this.tasks.next(), done });
    this.say("Looking for a hint…");
  }

  private offerDraw(): void {
    this.cursor.step("last");
    this.tasks.next();
    if (this.match?.acceptsDraw)
      this.change((match) => match.end({ winner: null, text: "Draw by agreement" }), "");
    else this.say("Rocada declines the draw and plays on.");
  }

  private resign(): void {
    // The game may have ended while the question was open.
    if (this.match?.outcome) return;
    this.change((match) => {
      const { player } = match.scoresheet;
      match.end({ winner: opposite(player), text: `${capitalised(player)} resigned` });
    }, "");
  }

  private tick(): void {
    if (!this.match?.timed) return;
    if (this.match.checkFlag()) this.change(() => undefined, "");
    this.showClocks();
  }

  private showClocks(): void {
    const match = this.isSettingUp ? undefined : this.match;
    const full = this.setup.settings.clock?.[0];
    for (const side of ["white", "black"] as const) {
      const left = match ? match.timeLeft(side) : full && full * 60_000;
      this.app.board.players[side].showClock(left, match?.timed === side);
    }
  }

  private save(): void {
    const { match } = this;
    if (match) this.app.games.save(this.draft, { ...this.cursor.study, sheet: match.scoresheet });
  }

  private remember(): void {
    setBookmark("play", { id: this.draft.id, orientation: this.orientation });
  }
}
