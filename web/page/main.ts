// Loads the engine's two files, and starts the page as soon as the rules are there.

import "./styles/viewer.css";
import "./styles/forms.css";
import "./styles/games.css";

import { download, NAMES } from "../engine/files.ts";
import { startApp } from "./app.ts";
import { Library } from "./games/library.ts";
import { migrate } from "./games/migration.ts";
import { Reviewer } from "./review/reviewer.ts";
import { Rules } from "./rocada/rules.ts";
import { Thinker } from "./rocada/thinker.ts";
import { restore, store } from "./storage.ts";
import { button } from "./ui/buttons.ts";
import { byId, fill } from "./ui/dom.ts";

/** Of the two files together. */
declare const DOWNLOAD_BYTES: number;

function offerThemes(): void {
  const { dataset } = document.documentElement;
  restore<string>("theme", (theme) => (dataset.theme = theme));
  byId("theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
    store("theme", dataset.theme);
  };
}

function fail(reason: string): void {
  const reload = button("Reload", () => location.reload(), "small");
  fill(byId("failure"), `Rocada cannot run: ${reason.replace(/\.$/, "")}. `, reload);
  byId("loading").hidden = true;
}

async function start(): Promise<void> {
  const progress = byId("loading") as HTMLProgressElement;
  const count = (bytes: number): void => {
    progress.value += bytes / DOWNLOAD_BYTES;
  };
  const opening = Library.open();
  // One after the other, so that a slow line gives the board early.
  const code = await download(NAMES.code, count);
  const network = download(NAMES.network, count);
  // It may fail before anything waits for it. `thinker.ready` reports that below.
  network.catch(() => undefined);
  const module = await WebAssembly.compile(code);
  const hire = (): Thinker => new Thinker(module, network, fail);
  const thinker = hire();
  const show = async (): Promise<void> => {
    const [rules, games] = await Promise.all([Rules.start(module), opening]);
    await migrate(rules, games);
    startApp({ rules, thinker, games, reviewer: new Reviewer(games, hire) });
  };
  await Promise.all([show(), thinker.ready]);
  progress.hidden = true;
  // Only now, so that it finds the large files in the browser's cache.
  if (import.meta.env.PROD && "serviceWorker" in navigator) {
    navigator.serviceWorker
      .register("offline.js")
      .catch((error: unknown) => console.warn("the page will not work offline:", error));
  }
}

offerThemes();
start().catch((error: unknown) => {
  const isTooOld = error instanceof WebAssembly.CompileError;
  fail(
    isTooOld
      ? "this browser lacks WebAssembly with SIMD"
      : error instanceof Error
        ? error.message
        : String(error),
  );
});
