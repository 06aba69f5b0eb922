// Bundles the page into the crate, so that `cargo build` needs no Node.
// With --check, it only says whether the committed files are current.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { buildSync } from "esbuild";

const folder = join(import.meta.dirname, "../../src/cli/annotate/page");
const mit = readFileSync(
  join(import.meta.dirname, "../node_modules/@badrap/result/LICENSE"),
  "utf8",
);
const credit = `/*! Rocada's review page, GPL-3.0-or-later, built from web/review in its source.
It includes chessground by the Lichess team and chessops by Niklas Fiekas (GPL-3.0-or-later),
the pieces of Colin M. L. Burnett, and @badrap/result:

${mit}*/`;

const { outputFiles } = buildSync({
  absWorkingDir: import.meta.dirname,
  entryPoints: { bundle: "src/main.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  target: ["es2020", "safari15"],
  banner: { js: credit },
  write: false,
});
const files = new Map(outputFiles.map((file) => [basename(file.path), file.text]));
files.set("bundle.js.sha256", createHash("sha256").update(files.get("bundle.js")).digest("base64"));

for (const [name, text] of files) {
  const path = join(folder, name);
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${name} is out of date: run npm run build in web/review`);
    process.exitCode = 1;
  }
}
