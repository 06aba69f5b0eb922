// A reviewed game, on the page and in the file that `annotate --html` writes.

import { opposite } from "@lichess-org/chessground/util";

import type { Color } from "../rocada/types.ts";
import { arrow, type Board } from "../ui/board.ts";
import { enable, tool } from "../ui/buttons.ts";
import { announce, box, element, refill } from "../ui/dom.ts";
import { MoveList } from "../ui/move-list.ts";
import { type Direction, type Keys, stepper, steppingKeys } from "../ui/stepping.ts";
import { spoken } from "../ui/words.ts";
import { Exercise, type Problem } from "./exercise.ts";
import { Graph } from "./graph.ts";
import { diagram, isError, type Place, Places, scoreOf, squaresOf } from "./places.ts";
import type { Report } from "./schema.ts";
import { overview, playerOf, SIDES } from "./summary.ts";
import { verdict } from "./verdict.ts";

/** What makes the problem of trying a move of the game again, if it can be tried. */
export type Examiner = (move: Place) => (() => Problem) | undefined;

export class Viewer {
  readonly node: HTMLElement;
  readonly keys: Keys = {
    ...steppingKeys(this),
    t: () => this.retry(this.move),
    escape: () => this.go(this.move),
  };
  orientation: Color;
  private readonly board: Board;
  private readonly report: Report;
  private readonly examiner: Examiner;
  private readonly places: Places;
  private current: Place;
  private readonly exercise: Exercise;
  private readonly card = element("div", { className: "card verdict", tabIndex: -1 });
  private readonly graph = new Graph((ply) => this.go(this.places.game[ply]));
  private readonly moveList = new MoveList("", (id) => this.go(this.places.byId[id]));
  private readonly nextError = tool("next", "Next error", () => this.go(this.followingError));

  /** It draws nothing on the board before `show`. `tools` go into its toolbar. */
  constructor(
    board: Board,
    report: Report,
    examiner: Examiner,
    tools: HTMLElement[],
    start = { orientation: report.player ?? "white", ply: 0 },
  ) {
    [this.board, this.report, this.examiner] = [board, report, examiner];
    this.orientation = start.orientation;
    this.places = new Places(report);
    this.current = this.places.game[start.ply] ?? this.places.start;
    this.exercise = new Exercise(board);
    this.graph.draw(report.moves);
    this.node = box(
      "page",
      this.card,
      this.exercise.node,
      this.graph.node,
      this.moveList.node,
      stepper(this),
      box("toolbar errands", ...tools, this.nextError),
    );
  }

  /** The moves from the start to the position on the board. */
  get path(): string[] {
    const path: string[] = [];
    for (let at = this.current; at.previous; at = at.previous) path.push(at.san);
    return path.reverse();
  }

  get ply(): number {
    return this.current.ply;
  }

  /** Ends any second try. */
  show(): void {
    this.exercise.stop();
    const { board, current, move, report } = this;
    const { review } = move;
    const go = (place: Place): void => this.go(place);
    const retry = this.examiner(move) && (() => this.retry(move));
    refill(
      this.card,
      ...(review ? verdict(move, review, current, { go, retry }) : overview(report)),
    );
    this.showPanel();
    const view = diagram(current.fen, current);
    board.show({ view, orientation: this.orientation, mark: current.mark });
    for (const side of SIDES) board.players[side].introduce(playerOf(report, side));
    const isInItsPlace = current !== move && !move.refutation?.includes(current);
    this.showScore(isInItsPlace ? move.previous : move);
    const pointer = (first: Place | undefined, brush: string) => {
      const squares = first && squaresOf(first);
      return squares ? [arrow(squares, brush)] : [];
    };
    board.point([
      ...pointer(current.better?.[0], "green"),
      ...pointer(current.refutation?.[0], "red"),
    ]);
  }

  /** To be called when the board goes to another screen. */
  hide(): void {
    this.exercise.stop();
  }

  step(direction: Direction): void {
    const { game, start } = this.places;
    const { previous, next, ply } = this.current;
    const targets = {
      first: () => start,
      previous: () => previous,
      next: () => (this.exercise.isOn ? this.current : next),
      last: () => game.at(-1),
      up: () => game.findLast((it) => it.ply < ply && it.mark),
      down: () => game.find((it) => it.ply > ply && it.mark),
    };
    this.go(targets[direction]());
  }

  goToPreviousError(): void {
    this.go(this.errors.findLast(({ ply }) => ply < this.ply));
  }

  flip(): void {
    this.orientation = opposite(this.orientation);
    if (this.exercise.isOn) this.exercise.turn(this.orientation);
    else this.show();
  }

  /** The move of the game that the card is about. */
  private get move(): Place {
    return this.places.game[this.current.ply] ?? this.current;
  }

  private get followingError(): Place | undefined {
    return this.errors.find(({ ply }) => ply > this.ply);
  }

  private get errors(): Place[] {
    return this.places.game.filter(({ review }) => review && isError(review));
  }

  private go(place: Place | undefined): void {
    if (!place) return;
    this.current = place;
    this.show();
    const name = place.previous ? `${place.number} ${spoken(place.san)}.` : "Start.";
    announce(`${name} ${place.review?.comment ?? ""}`);
  }

  private retry(move: Place): void {
    const pose = this.examiner(move);
    if (!pose) return;
    this.current = move;
    const next = this.followingError;
    this.exercise.pose(pose(), this.orientation, {
      onward: [
        next ? "Next error" : "Back to the summary",
        () => this.go(next ?? this.places.start),
      ],
    });
    this.showScore(move.previous);
    this.showPanel();
  }

  private showScore(place: Place | undefined): void {
    const scored = place?.review;
    this.board.showScore(scored ? scoreOf(scored) : { text: "", chances: 50 });
  }

  private showPanel(): void {
    const { isOn, node } = this.exercise;
    const hadFocus = (isOn ? this.card : node).contains(document.activeElement);
    [this.card.hidden, node.hidden] = [isOn, !isOn];
    if (hadFocus) (isOn ? this.exercise : this.card).focus({ preventScroll: true });
    this.node.classList.toggle("trying", isOn);
    enable(this.nextError, this.followingError !== undefined);
    this.graph.point(this.ply);
    const { current, move } = this;
    const isReviews = [move.better, move.refutation].some((line) => line?.includes(current));
    this.moveList.show(this.places.line, this.report.result, (isReviews ? move : current).id);
  }
}
