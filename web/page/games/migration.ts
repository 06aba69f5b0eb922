// Carries over the one game, analysis and review that earlier pages kept in localStorage.

import { Cursor } from "../cursor.ts";
import { Match, type Scoresheet } from "../play/match.ts";
import type { Rules } from "../rocada/rules.ts";
import type { Color } from "../rocada/types.ts";
import { forget, restore } from "../storage.ts";
import { setBookmark } from "./bookmarks.ts";
import type { EarlierReview } from "./earlier-review.ts";
import type { Library } from "./library.ts";

interface OldAnalysis {
  pgn: string;
  path: string[];
  orientation: Color;
}

interface OldReview {
  study: { pgn: string };
  findings: EarlierReview | undefined;
  orientation: Color;
}

/** An old value is removed only once the database has it. One that cannot be read is left. */
export async function migrate(rules: Rules, games: Library): Promise<void> {
  const carried: string[] = [];
  restore<Scoresheet>("game", (sheet) => {
    const { id } = games.add({ ...new Match(rules, sheet).study(), sheet });
    setBookmark("play", { id, orientation: sheet.player });
    carried.push("game");
  });
  restore<OldAnalysis>("analysis", ({ pgn, path, orientation }) => {
    const study = rules.ask("study", { pgn });
    // The page stored its empty board too.
    if (study.pgn !== rules.ask("study", { pgn: "*" }).pgn) {
      const cursor = new Cursor(study);
      cursor.go(path);
      setBookmark("analyse", { id: games.add(study).id, orientation, ply: cursor.ply?.id });
    }
    carried.push("analysis");
  });
  restore<OldReview>("review", ({ study: { pgn }, findings, orientation }) => {
    const game = games.add(rules.ask("study", { pgn }));
    if (findings) games.saveReview(game, findings);
    setBookmark("review", { id: game.id, orientation });
    carried.push("review");
  });
  if (carried.length === 0) return;
  await games.flush();
  if (!games.hasUnsaved) carried.forEach(forget);
}
