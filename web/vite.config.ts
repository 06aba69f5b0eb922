import { statSync } from "node:fs";

import { defineConfig } from "vite";

import { BROWSERS } from "./scripts/browsers.js";

const size = (name: string): number => statSync(new URL(`public/${name}`, import.meta.url)).size;

export default defineConfig({
  root: "page",
  base: "./",
  publicDir: "../public",
  // A missing file must be an error, and not the page again.
  appType: "mpa",
  define: { DOWNLOAD_BYTES: size("rocada.wasmz") + size("rocada.nnuez") },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: BROWSERS,
    modulePreload: false,
  },
});
