import type { Rules } from "../rocada/rules.ts";
import { saveFile } from "../ui/dom.ts";
import type { SavedGame } from "./database.ts";
import type { Library } from "./library.ts";

type Sources = { rules: Rules; games: Library };

/** The game's PGN, with its review written into it if it has one. */
export async function fullPgn({ rules, games }: Sources, game: SavedGame): Promise<string> {
  const review = await games.anyReview(game);
  return review ? rules.ask("annotated", { pgn: game.pgn, review: review.pgn }) : game.pgn;
}

export async function exportGames(from: Sources, name: string, chosen: SavedGame[]): Promise<void> {
  const texts: string[] = [];
  for (const game of chosen) texts.push(await fullPgn(from, game));
  saveFile(name, texts.join("\n"));
}

export function exportAll(from: Sources): void {
  void exportGames(from, "rocada-games.pgn", from.games.kept);
}
