import type { Color, Role } from "@lichess-org/chessground/types";

import { box, capitalised, element } from "./dom.ts";

const ROLES: Role[] = ["queen", "rook", "bishop", "knight"];

/** Chessground's picture of a piece, which it draws inside any `.cg-wrap`. */
export function picture(color: Color, role: Role): HTMLElement {
  const piece = document.createElement("piece");
  piece.className = `${color} ${role}`;
  return box("cg-wrap picture", piece);
}

/** Asks over the board which piece a pawn becomes. Escape, or a click beside them, gives none. */
export function choosePromotion(
  board: HTMLElement,
  color: Color,
  signal: AbortSignal,
): Promise<string> {
  const choices = ROLES.map((role) =>
    element("button", { value: role, "aria-label": capitalised(role) }, picture(color, role)),
  );
  const dialog = element(
    "dialog",
    { className: "promotion", "aria-label": "Promote to" },
    element("form", { method: "dialog" }, ...choices),
  );
  const { left, top, width, height } = board.getBoundingClientRect();
  dialog.style.left = `${left + width / 2}px`;
  dialog.style.top = `${top + height / 2}px`;
  dialog.onpointerdown = (event) => {
    if (event.target === dialog) dialog.close();
  };
  signal.onabort = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
