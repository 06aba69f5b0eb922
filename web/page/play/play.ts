// Playing against Rocada.

import { opposite } from "@lichess-org/chessground/util";

import { type App, Mode } from "../mode.ts";
import { Refusal } from "../rocada/rules.ts";
import type { Game, Hint } from "../rocada/types.ts";
import { restore, store } from "../storage.ts";
import { arrow } from "../ui/board.ts";
import { button, tool } from "../ui/buttons.ts";
import { announce, box, capitalised, element, fill, saveFile } from "../ui/dom.ts";
import { moveField } from "../ui/move-field.ts";
import { spoken } from "../ui/words.ts";
import { Match, newScoresheet, type Scoresheet, startOf } from "./match.ts";
import { Setup } from "./setup.ts";

const TICK_MS = 100;

export class Play extends Mode {
  private match: Match | undefined;
  private isSettingUp = true;
  private isEngineReady = false;
  /** The start that the board shows while a game is being set up. */
  private preview: Game;
  /** What Rocada has said since the last move. */
  private remark = "";
  private hint: Hint | undefined;
  private readonly status = box("status");
  private readonly setup = new Setup(this.app.rules, {
    change: () => this.openSetup(),
    start: () => this.start(newScoresheet(this.setup.settings, this.preview)),
    cancel: () => this.start(this.match?.scoresheet),
  });
  private readonly tools = {
    hint: tool("hint", "Hint", () => this.askHint()),
    takeBack: tool("undo", "Take back", () =>
      this.change((match) => match.takeBack(), "Taken back."),
    ),
    draw: tool("draw", "Draw", () => this.offerDraw()),
    resign: tool("resign", "Resign", () => this.resign()),
    download: tool("download", "PGN", () => saveFile("rocada-game.pgn", this.cursor.study.pgn)),
    newGame: tool("plus", "New", () => this.openSetup()),
  };
  private readonly reviewButton = button(
    "Review the game",
    () => this.app.review(this.cursor.study, this.orientation),
    "primary",
  );
  private readonly endButtons = box(
    "buttons",
    this.reviewButton,
    button("Rematch", () => this.rematch()),
  );
  private readonly page = box(
    "page",
    box("card", this.status, this.endButtons),
    box("toolbar", ...Object.values(this.tools)),
    this.moveList.node,
    this.stepper,
    moveField("play-move", (text) => this.type(text)),
  );

  constructor(app: App) {
    super(app, "The moves will appear here.");
    this.preview = startOf(app.rules, this.setup.settings.chess960);
    restore<Scoresheet>("game", (sheet) => this.seat(sheet));
    if (!this.match) this.openSetup();
    app.thinker.whenReady(() => {
      this.isEngineReady = true;
      if (this.isActive) this.proceed();
    });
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

  protected render(): void {
    if (!this.isActive) return;
    const { board } = this.app;
    const match = this.isSettingUp ? undefined : this.match;
    this.showPage(match ? this.page : this.setup.node);
    board.showScore(undefined);
    board.point(this.hint && this.isAtLatest ? [arrow(this.hint.move, "green")] : []);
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
    // Making White's first move is another way to start, unless a game would be lost by it.
    const isOpen = settings.side === "white" && (!this.match || this.match.outcome);
    const onMove = (san: string): void => {
      this.start(sheet);
      this.play(san);
    };
    this.showBoard({ view: this.view(), movable: isOpen ? "white" : undefined, onMove });
  }

  private renderMatch(match: Match): void {
    const { outcome, isPlayersTurn } = match;
    const movable = !outcome && this.isAtLatest ? match.scoresheet.player : undefined;
    this.showBoard({ view: this.view(), movable, onMove: (san) => this.play(san) });
    const detail = outcome ? `${outcome.text}.` : this.remark;
    fill(this.status, element("h2", {}, this.headline(match)), detail && element("p", {}, detail));
    this.endButtons.hidden = !outcome;
    this.reviewButton.disabled = match.scoresheet.game.moves.length === 0;
    this.tools.hint.disabled = this.tools.draw.disabled = !isPlayersTurn;
    this.tools.resign.disabled = outcome !== null;
    this.tools.takeBack.disabled = !match.canTakeBack;
  }

  private headline({ outcome, isPlayersTurn, view, scoresheet }: Match): string {
    if (outcome)
      return outcome.winner
        ? outcome.winner === scoresheet.player
          ? "You won"
          : "Rocada won"
        : "Draw";
    if (isPlayersTurn) return view.check ? "Your move: you are in check" : "Your move";
    return this.isEngineReady ? "Rocada is thinking…" : "Rocada is loading…";
  }

  private get isAtLatest(): boolean {
    return this.cursor.nextMove === undefined;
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
  }

  private start(sheet: Scoresheet | undefined): void {
    if (!sheet) return;
    this.seat(sheet);
    this.change(() => undefined, `You play ${sheet.player}.`);
  }

  private rematch(): void {
    const sheet = this.match?.scoresheet;
    if (sheet) this.start(newScoresheet(sheet.settings, sheet.game, opposite(sheet.player)));
  }

  /** Every change to the game goes through here, and is shown, said, saved and answered. */
  private change(action: (match: Match) => void, news: string): void {
    const { match } = this;
    if (!match) return;
    action(match);
    [this.remark, this.hint] = ["", undefined];
    this.cursor.load(match.study(), match.scoresheet.game.moves);
    this.app.board.cancelPremove();
    this.save();
    this.proceed();
    announce(match.outcome ? `${news} ${match.outcome.text}. ${this.headline(match)}.` : news);
  }

  /** Runs the clock, and asks Rocada for its move if that is due. */
  private proceed(): void {
    const [match, signal] = [this.match, this.tasks.next()];
    if (match && this.isEngineReady && !this.isSettingUp && !match.outcome) {
      match.startClock();
      const { game, settings } = match.scoresheet;
      const left = Math.floor(match.timeLeft(match.view.turn) ?? 0);
      const clock = settings.clock && ([left, settings.clock[1] * 1000] satisfies [number, number]);
      const done = (san: string): void => {
        this.app.board.keepingPremove(() => this.play(san));
      };
      if (!match.isPlayersTurn)
        this.app.thinker.start("reply", { game, rating: settings.rating, clock }, { signal, done });
    }
    this.render();
  }

  private pause(): void {
    this.tasks.next();
    if (!this.match?.timed) return;
    this.match.stopClock();
    this.save();
  }

  private play(san: string): void {
    const news = `${this.match?.isPlayersTurn ? "You" : "Rocada"}: ${spoken(san)}.`;
    this.change((match) => match.play(san), news);
  }

  private type(text: string): void {
    const { match } = this;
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
      this.say(
        `Try ${hint.move.san}. ${hint.reason ?? "It is the strongest move, with no tactic behind it."}`,
      );
    };
    this.app.thinker.start("hint", { game: this.cursor.game }, { signal: this.tasks.next(), done });
    this.say("Looking for a hint…");
  }

  private offerDraw(): void {
    this.cursor.step("last");
    const done = (isAccepted: boolean): void => {
      if (isAccepted)
        this.change((match) => match.end({ winner: null, text: "Draw by agreement" }), "");
      else this.say("Rocada declines the draw and plays on.");
    };
    this.app.thinker.start("draw", { game: this.cursor.game }, { signal: this.tasks.next(), done });
  }

  private resign(): void {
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
    store("game", this.match?.scoresheet);
  }
}
