import { execSync } from "node:child_process";

/** The oldest that have light-dark() and round() in CSS. */
export const BROWSERS = ["chrome125", "firefox125", "safari17.5"];

/** The system's browser, so that Playwright need not download one. */
export const chromiumPath = () =>
  process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
