import { button } from "./buttons.ts";
import { byId, fill } from "./dom.ts";

/** Shows `text` under the header until it is dismissed. No text takes the notice away. */
export function notify(id: "forked" | "opened", text?: string): void {
  const notice = byId(id);
  fill(notice, text && `${text} `, text && button("OK", () => fill(notice), "small"));
}

export function notifyOfFault(fault: string | undefined): void {
  notify("opened", fault && `The game ends before an illegal move: ${fault}.`);
}
