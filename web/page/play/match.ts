// A game against Rocada: its moves, its clocks and its end. It draws nothing.

import { opposite } from "@lichess-org/chessground/util";

import type { Rules } from "../rocada/rules.ts";
import type { Color, Game, Outcome, Study, View } from "../rocada/types.ts";
import { capitalised } from "../ui/dom.ts";

const STANDARD_START = 518;

export interface Settings {
  side: Color | "random";
  /** None is full strength. */
  rating: number | null;
  /** Minutes, and the seconds that each move adds. */
  clock: [number, number] | null;
  chess960: boolean;
}

/** All that a reload keeps. */
export interface Scoresheet {
  settings: Settings;
  player: Color;
  date: string;
  game: Game;
  /** The mover's milliseconds after each move. */
  clocks: number[];
  /** The milliseconds that the side to move has used. */
  spent: number;
  /** The plies after which Rocada would take a draw. It forgets its scores at a reload. */
  drawable?: number[];
  /** An end that the board does not show. */
  ending: (Outcome & { isForfeit?: true }) | null;
}

export function startOf(rules: Rules, chess960: boolean): Game {
  const number = chess960 ? Math.floor(Math.random() * 960) : STANDARD_START;
  return { start: rules.ask("start", { number }), chess960, moves: [] };
}

export function newScoresheet(settings: Settings, game: Game, side = settings.side): Scoresheet {
  const player = side === "random" ? (Math.random() < 0.5 ? "white" : "black") : side;
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
  return {
    settings,
    player,
    date,
    game: { ...game, moves: [] },
    clocks: [],
    spent: 0,
    ending: null,
  };
}

export class Match {
  view: View;
  private readonly rules: Rules;
  private readonly sheet: Scoresheet;
  private runningSince: number | undefined;

  constructor(rules: Rules, sheet: Scoresheet) {
    [this.rules, this.sheet] = [rules, { ...sheet }];
    this.view = rules.ask("view", { game: sheet.game });
  }

  get scoresheet(): Scoresheet {
    return { ...this.sheet, spent: this.spent };
  }

  get outcome(): Outcome | null {
    return this.sheet.ending ?? this.view.outcome;
  }

  get isPlayersTurn(): boolean {
    return !this.outcome && this.view.turn === this.sheet.player;
  }

  get canTakeBack(): boolean {
    return this.sheet.ending !== null || this.lastOwnPly >= 0;
  }

  get acceptsDraw(): boolean {
    return this.sheet.drawable?.includes(this.sheet.game.moves.length) ?? false;
  }

  /** The side whose clock is running. */
  get timed(): Color | undefined {
    return this.runningSince === undefined ? undefined : this.view.turn;
  }

  timeLeft(side: Color): number | undefined {
    const { settings, clocks } = this.sheet;
    if (!settings.clock) return undefined;
    const isToMove = side === this.view.turn;
    const afterLastMove = clocks.at(isToMove ? -2 : -1) ?? settings.clock[0] * 60_000;
    return Math.max(0, afterLastMove - (isToMove ? this.spent : 0));
  }

  /** Each side's first move is free. */
  startClock(): void {
    const { settings, game } = this.sheet;
    if (settings.clock && game.moves.length >= 2 && !this.outcome)
      this.runningSince ??= performance.now();
  }

  stopClock(): void {
    this.sheet.spent = this.spent;
    this.runningSince = undefined;
  }

  /** Ends the game if a flag has fallen, and says whether it did. */
  checkFlag(): boolean {
    const side = this.view.turn;
    if (this.outcome || this.timeLeft(side) !== 0) return false;
    const winner = this.rules.ask("couldMate", { game: this.sheet.game }) ? opposite(side) : null;
    const text = `${capitalised(side)} ran out of time${winner ? "" : ", but cannot be mated"}`;
    this.end({ winner, text, isForfeit: true });
    return true;
  }

  play(san: string, acceptsDraw: boolean): void {
    if (this.checkFlag() || this.outcome) return;
    const { settings, game, clocks } = this.sheet;
    const left = this.timeLeft(this.view.turn);
    const increment = game.moves.length < 2 ? 0 : (settings.clock?.[1] ?? 0) * 1000;
    if (left !== undefined) this.sheet.clocks = [...clocks, Math.round(left + increment)];
    if (acceptsDraw) this.sheet.drawable = [...(this.sheet.drawable ?? []), game.moves.length + 1];
    this.setMoves([...game.moves, san]);
  }

  /** Takes back a resignation, a flag or an agreed draw, or else the player's move and any reply. */
  takeBack(): void {
    const { game, ending } = this.sheet;
    const kept = ending ? game.moves.length : this.lastOwnPly;
    this.sheet.ending = null;
    this.sheet.clocks = this.sheet.clocks.slice(0, kept);
    this.sheet.drawable = this.sheet.drawable?.filter((plies) => plies <= kept);
    this.setMoves(game.moves.slice(0, kept));
  }

  end(ending: Scoresheet["ending"]): void {
    this.stopClock();
    this.sheet.ending = ending;
  }

  study(): Study {
    const { settings, player, date, game, clocks, ending } = this.sheet;
    const { outcome } = this;
    const result = outcome?.winner ? { white: "1-0", black: "0-1" }[outcome.winner] : "1/2-1/2";
    const tags: [string, string][] = [
      ["Event", "Casual game"],
      ["Site", "?"],
      ["Date", date],
      ["Round", "-"],
      ["White", player === "white" ? "Player" : "Rocada"],
      ["Black", player === "black" ? "Player" : "Rocada"],
      ["Result", outcome ? result : "*"],
    ];
    if (settings.rating)
      tags.push([`${capitalised(opposite(player))}Elo`, String(settings.rating)]);
    if (settings.clock)
      tags.push(["TimeControl", `${settings.clock[0] * 60}+${settings.clock[1]}`]);
    if (ending?.isForfeit) tags.push(["Termination", "time forfeit"]);
    const secondsLeft = clocks.map((milliseconds) => Math.floor(milliseconds / 1000));
    return this.rules.ask("record", { game, tags, secondsLeft });
  }

  private get spent(): number {
    return (
      this.sheet.spent +
      (this.runningSince === undefined ? 0 : performance.now() - this.runningSince)
    );
  }

  private get lastOwnPly(): number {
    return this.sheet.game.moves.length - (this.view.turn === this.sheet.player ? 2 : 1);
  }

  private setMoves(moves: string[]): void {
    this.stopClock();
    this.sheet.spent = 0;
    this.sheet.game = { ...this.sheet.game, moves };
    this.view = this.rules.ask("view", { game: this.sheet.game });
  }
}
