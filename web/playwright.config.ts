import { defineConfig } from "@playwright/test";

import { chromiumPath } from "./scripts/browsers.js";

const PORT = 4817;

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${PORT}`,
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    launchOptions: { executablePath: chromiumPath() },
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort`, port: PORT },
});
