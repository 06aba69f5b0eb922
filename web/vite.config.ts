import { statSync } from "node:fs";

import { defineConfig } from "vite";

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
    // The oldest that have light-dark() and round() in CSS.
    target: ["chrome125", "firefox125", "safari17.5"],
    modulePreload: false,
  },
});
