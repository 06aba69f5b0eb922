// Tells the user when work is not saved, or was saved as a second version.

import type { App } from "../mode.ts";
import { button } from "../ui/buttons.ts";
import { byId, fill } from "../ui/dom.ts";
import { exportAll } from "./export.ts";

export function watchSaving(app: App): void {
  const { games } = app;
  const [unsaved, forked] = [byId("unsaved"), byId("forked")];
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
  games.onFork = () => {
    const dismiss = button("OK", () => fill(forked), "small");
    fill(forked, "This game was also changed elsewhere. My games has both versions. ", dismiss);
  };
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
