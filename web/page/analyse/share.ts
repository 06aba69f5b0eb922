// The dialog with links to what Analyse shows.

import type { Cursor } from "../cursor.ts";
import { addressOf } from "../links.ts";
import type { Color } from "../rocada/types.ts";
import { button } from "../ui/buttons.ts";
import { openDialog } from "../ui/dialog.ts";
import { box, element } from "../ui/dom.ts";

export function offerLinks({ study, ply }: Cursor, fen: string, side: Color): void {
  // A FEN does not always show that its castling is that of Chess960.
  const position = study.chess960
    ? addressOf("pgn", { text: `[Variant "Chess960"]\n[FEN "${fen}"]\n*`, side, ply: undefined })
    : addressOf("fen", { text: fen, side, ply: undefined });
  const game = addressOf("pgn", { text: study.pgn, side, ply: ply?.id });
  const dialog = openDialog(
    "Links",
    box(
      "form",
      ...row("position-link", "This position", position),
      ...(study.line.plies.length ? row("game-link", "The game, with its notes", game) : []),
      button("Close", () => dialog.close()),
    ),
  );
}

function row(id: string, label: string, value: string): HTMLElement[] {
  const field = element("input", { id, type: "text", readOnly: true, value });
  field.onfocus = () => field.select();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      copier.textContent = "Copied";
    } catch {
      // Without HTTPS there is no clipboard, and the user copies the selected text.
      field.focus();
    }
  };
  const copier = button("Copy", () => void copy());
  return [element("label", { htmlFor: id }, label), box("field", field, copier)];
}
