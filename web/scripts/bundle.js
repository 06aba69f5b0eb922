// Writes dist/ from the sources and from the two files that scripts/build-web has put in public/.

import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";

import { build } from "vite";

/** Bundles `entry` as a classic script. @type {(entry: string, name: string, define?: Record<string, string>, banner?: string) => Promise<unknown>} */
const script = (entry, name, define = {}, banner = "") =>
  build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define,
    build: {
      emptyOutDir: false,
      // Below 4 kB, Vite would turn a user's copy of rocada.js into a data URL.
      minify: false,
      lib: { entry, name: "rocada", formats: ["iife"], fileName: () => name },
      rolldownOptions: { output: { postBanner: banner } },
    },
  });

await build({ logLevel: "warn" });
copyFileSync("../LICENSE", "dist/LICENSE.txt");

const files = readdirSync("dist", { recursive: true, encoding: "utf8" })
  .filter((file) => statSync(`dist/${file}`).isFile())
  .sort();
const version = createHash("sha256");
for (const file of files) version.update(readFileSync(`dist/${file}`));
const addresses = files.map((file) => `./${file.replaceAll("\\", "/").replace("index.html", "")}`);
await script("offline/offline.ts", "offline.js", {
  FILES: JSON.stringify(addresses),
  VERSION: JSON.stringify(version.digest("hex")),
});

await script(
  "engine/rocada.ts",
  "rocada.js",
  {},
  "#!/usr/bin/env node\n// Rocada, a chess engine. GPL-3.0-or-later.",
);
chmodSync("dist/rocada.js", 0o755);

// The development server of Vite 6 and 7 moves a dependency's .js entry to its cache, away from the
// files beside it. It leaves an entry with any other ending where it is.
writeFileSync("dist/development.jsx", 'export * from "./index.js";\n');
