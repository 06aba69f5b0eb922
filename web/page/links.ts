// Links that open a position or a game. All of it follows the `#`, and so reaches no server.

import { Refusal } from "./refusal.ts";
import type { Rules } from "./rocada/rules.ts";
import type { Color, Opened } from "./rocada/types.ts";

export interface Link {
  /** A FEN or a PGN. */
  text: string;
  side: Color;
  /** The id of the move to show. */
  ply: number | undefined;
}

/** The screen that the page's address names, and what it is to open. */
export function readAddress(): [screen: string, link: Link | undefined] {
  const [, screen = "", query] = /^#([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const fields = new URLSearchParams(query);
  const fen = fields.get("fen")?.replaceAll("_", " ");
  const text = fields.get("pgn") ?? (fen === undefined ? fen : fenTag(fen));
  if (text === undefined) return [screen, undefined];
  const side = fields.get("side") === "black" ? "black" : "white";
  return [screen, { text, side, ply: fields.has("at") ? Number(fields.get("at")) : undefined }];
}

export function addressOf(kind: "fen" | "pgn", { text, side, ply }: Link): string {
  const fields = new URLSearchParams({ [kind]: kind === "fen" ? text.replaceAll(" ", "_") : text });
  if (side === "black") fields.set("side", side);
  if (ply !== undefined) fields.set("at", String(ply));
  const query = fields.toString().replaceAll("%2F", "/").replaceAll("*", "%2A");
  return new URL(`#analyse?${query}`, location.href).href;
}

/** As a tag, a faulty FEN cannot be taken for moves. */
export function fenTag(fen: string): string {
  return `[FEN "${fen.trim()}"]`;
}

/** The first game or position in `text`. Throws a `Refusal` if that is faulty. */
export function firstGame(
  rules: Rules,
  text: string,
): Extract<Opened["games"][0], { pgn: string }> {
  const [game = { error: "it is empty" }] = rules.open(new TextEncoder().encode(text)).games;
  if ("error" in game) throw new Refusal(game.error);
  return game;
}
