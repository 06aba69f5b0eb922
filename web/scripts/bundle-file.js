// Bundles the viewer for `rocada annotate --html` into the crate, so that `cargo build` needs no
// Node. With --check, it only says whether the committed files are current.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

import { build } from "vite";

import { BROWSERS } from "./browsers.js";

const FOLDER = "../src/cli/annotate/page";
const CREDIT = `/*! Rocada's review page, GPL-3.0-or-later, built from web/page/file in its source.
It includes chessground by the Lichess team (GPL-3.0-or-later) and the pieces of Colin M. L. Burnett. */`;

const built = await build({
  configFile: false,
  logLevel: "warn",
  publicDir: false,
  build: {
    write: false,
    target: BROWSERS,
    lib: { entry: "page/file/main.ts", name: "rocada", formats: ["iife"] },
    rolldownOptions: { output: { postBanner: CREDIT } },
  },
});
const outputs = [built].flat().flatMap((it) => ("output" in it ? it.output : []));
const script = outputs.find((it) => it.type === "chunk")?.code ?? "";
const files = {
  "bundle.js": script,
  "bundle.css": String(outputs.find((it) => it.type === "asset")?.source),
  "bundle.js.sha256": createHash("sha256").update(script).digest("base64"),
};

for (const [name, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(`${FOLDER}/${name}`, text);
  } else if (readFileSync(`${FOLDER}/${name}`, "utf8") !== text) {
    console.error(`${name} is out of date: run npm run bundle-file in web`);
    process.exitCode = 1;
  }
}
