// Tells the user when work is not saved, or was saved as a second version.

import type { App } from "../mode.ts";
import { button } from "../ui/buttons.ts";
import { byId, fill } from "../ui/dom.ts";
import { notify } from "../ui/notice.ts";
import { exportAll } from "./export.ts";

export function watchSaving(app: App): void {
  const { games } = app;
  const unsaved = byId("unsaved");
  let shown: string | undefined;

  function showFailure(): void {
    const reason = games.failure && inWords(games.failure);
    if (reason === shown) return;
    shown = reason;
    const retry = button("Try again", () => void games.flush(), "small");
    const rescue = button("Export all", () => exportAll(app), "small");
    if (reason) fill(unsaved, `Your games are not being saved: ${reason}. `, retry, " ", rescue);
    else fill(unsaved);
  }

  games.listen(showFailure);
  showFailure();
  games.onFork = () =>
    notify("forked", "This game was also changed elsewhere. My games has both versions.");
  addEventListener("beforeunload", (event) => {
    if (games.failure && games.hasUnsaved) event.preventDefault();
  });
}

function inWords({ name, message }: Error): string {
  if (name === "QuotaExceededError") return "the browser's storage is full";
  if (name === "SecurityError") return "the browser does not let this page store anything";
  if (name === "VersionError") return "a newer page has taken over, so reload this one";
  return (message || name).replace(/\.$/, "");
}
