// The screen that opens a game, waits for its review, and gives that to the viewer.

import { openBookmark, setBookmark } from "../games/bookmarks.ts";
import { reviewKey, type SavedGame, type StoredReview } from "../games/database.ts";
import { asReport } from "../games/earlier-review.ts";
import { exportGames, fullPgn } from "../games/export.ts";
import { type App, BoardScreen } from "../mode.ts";
import { Refusal } from "../refusal.ts";
import type { Color, Study } from "../rocada/types.ts";
import { tool } from "../ui/buttons.ts";
import { announce } from "../ui/dom.ts";
import { Opener } from "../ui/opener.ts";
import { takeKey } from "../ui/stepping.ts";
import { diagram, isError } from "../viewer/places.ts";
import { SIDES } from "../viewer/summary.ts";
import { type Examiner, Viewer } from "../viewer/viewer.ts";
import { searched } from "./puzzles.ts";
import { Waiting } from "./waiting.ts";

export class Review extends BoardScreen {
  private id: string | undefined;
  private orientation: Color = "white";
  /** The ply that the viewer is to begin at. */
  private ply = 0;
  /** The game that Cancel goes back to. */
  private lastShown: string | undefined;
  /** The game on the board, and the key of its review. */
  private shown: { key: string; pgn: string; study: Study } | undefined;
  private viewer: Viewer | undefined;
  private isOpening = false;
  private readonly opener = new Opener(this.app, {
    id: "review-text",
    heading: "Review a game",
    label: "Paste its PGN, and Rocada will explain each mistake",
    action: "Review",
    onOpen: (study) => {
      if (study.line.plies.length === 0) throw new Refusal("there is no move to review");
      this.open(this.app.games.add(study), study.white.name === "Rocada" ? "black" : "white");
    },
    onCancel: () => this.setOpening(false),
  });
  private readonly waiting = new Waiting(() => this.cancel());
  private readonly tools = [
    tool("open", "Open", () => this.setOpening(true)),
    tool("search", "Analyse", () => void this.analyse()),
    tool("download", "PGN", () => this.download()),
  ];

  constructor(app: App) {
    super(app);
    openBookmark("review", app.games, ({ id }, { orientation }) => {
      [this.id, this.orientation] = [id, orientation];
    });
    app.games.listen(() => this.follow());
    app.reviewer.onProgress = () => this.showProgress();
    app.thinker.watch(() => this.showProgress());
  }

  override enter(): void {
    super.enter();
    this.follow();
  }

  override leave(): void {
    super.leave();
    this.viewer?.hide();
  }

  takeKey(event: KeyboardEvent): void {
    takeKey(event, this.panel, (!this.isOpening && this.viewer?.keys) || {});
  }

  open({ id }: SavedGame, orientation: Color, ply = 0): void {
    [this.id, this.orientation, this.ply, this.isOpening] = [id, orientation, ply, false];
    this.viewer?.hide();
    [this.shown, this.viewer] = [undefined, undefined];
    setBookmark("review", { id, orientation });
    this.follow();
  }

  openFile(file: File): void {
    this.setOpening(true);
    void this.opener.openFile(file);
  }

  protected render(): void {
    if (!this.isActive) return;
    const { app, viewer, shown, orientation } = this;
    const page = viewer?.node ?? this.waiting.node;
    this.showPage(this.isOpening || !shown ? this.opener.node : page);
    this.opener.cancel.hidden = !shown;
    if (viewer) {
      viewer.show();
      return;
    }
    const study = shown?.study ?? app.rules.ask("study", { pgn: "*" });
    app.board.show({ view: diagram(study.start, null), orientation });
    app.board.showScore(undefined);
    app.board.point([]);
    for (const side of SIDES) app.board.players[side].introduce(study[side]);
  }

  private get game(): SavedGame | undefined {
    const game = this.app.games.get(this.id);
    return game?.heading.plies ? game : undefined;
  }

  private async analyse(): Promise<void> {
    const { game, viewer, app } = this;
    if (!game || !viewer) return;
    const { path, orientation } = viewer;
    const study = app.rules.ask("add", { pgn: await fullPgn(app, game), path });
    app.analyse(game, orientation, { study, path });
  }

  private download(): void {
    if (this.game) void exportGames(this.app, "rocada-review.pgn", [this.game]);
  }

  private setOpening(isOpening: boolean): void {
    this.isOpening = isOpening;
    this.render();
    if (isOpening) this.opener.focus();
  }

  private cancel(): void {
    this.app.reviewer.cancel([this.id]);
    this.id = this.lastShown === this.id ? undefined : this.lastShown;
    setBookmark("review", { id: this.id, orientation: this.orientation });
    this.follow();
    this.setOpening(true);
  }

  /** Keeps up with the saved game: shows its review, or has one made. */
  private follow(): void {
    if (!this.isActive) return;
    const { game, app, viewer } = this;
    const key = game && reviewKey(game);
    if (key !== this.shown?.key || game?.pgn !== this.shown?.pgn) {
      // New notes leave the viewer where it is.
      if (viewer) this.ply = key === this.shown?.key ? viewer.ply : 0;
      this.orientation = viewer?.orientation ?? this.orientation;
      viewer?.hide();
      this.viewer = undefined;
      this.shown = game && {
        key: reviewKey(game),
        pgn: game.pgn,
        study: app.rules.ask("study", { pgn: game.pgn }),
      };
      this.render();
    }
    const { shown } = this;
    if (!game || !shown || this.viewer) return;
    if (!app.games.hasAnyReview(game)) app.reviewer.request(game.id);
    this.showProgress();
    void app.games.anyReview(game).then((review) => {
      if (!review || shown !== this.shown || this.viewer) return;
      this.lastShown = game.id;
      this.viewer = this.viewerOf(game, shown.study, review);
      this.render();
      announce("The review is ready.");
    });
  }

  private viewerOf({ pgn }: SavedGame, study: Study, review: StoredReview): Viewer {
    const { app } = this;
    const { rules, thinker, board } = app;
    const report =
      "white" in review ? asReport(rules, study, review) : rules.ask("report", { pgn, review });
    const examiner: Examiner = ({ review: move, ply }) =>
      move && isError(move) && thinker.state !== "failed"
        ? () => searched(app, rules.ask("retry", { pgn, ply: ply - 1, move }))
        : undefined;
    const start = { orientation: this.orientation, ply: this.ply };
    return new Viewer(board, report, examiner, this.tools, start);
  }

  private showProgress(): void {
    const { reviewer, thinker } = this.app;
    this.waiting.show(reviewer.pliesDone, this.shown?.study.heading.plies ?? 0, thinker.state);
  }
}
