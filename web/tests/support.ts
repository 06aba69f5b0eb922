import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import type { Scoresheet } from "../page/play/match.ts";

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const NATIVE = process.env.ROCADA ?? "../target/release/rocada";
/** Those that games are imported from. A test that wants them answers for them itself. */
export const SITES = /^https:\/\/(lichess\.org|api\.chess\.com)\//;

/** Any test fails if a page throws, or asks anything of another server. */
export const test = base.extend<{ secondTab: Page }>({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const url = new URL(request.url());
      const isOwn = url.origin === baseURL || ["file:", "data:"].includes(url.protocol);
      if (request.method() !== "GET" || !(isOwn || SITES.test(url.href))) faults.push(url.href);
    });
    await context.route(SITES, (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  secondTab: async ({ context }, use) => use(await context.newPage()),
});

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true }).filter({ visible: true });
}

export function shown(page: Page, selector: string): Locator {
  return page.locator(selector).filter({ visible: true });
}

export function moves(page: Page): Locator {
  return shown(page, ".moves .move");
}

/** Those of My games. */
export function rows(page: Page): Locator {
  return shown(page, ".library li");
}

export async function visit(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name }).click();
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste a PGN or a FEN").fill(text);
  await button(page, "Analyse").click();
}

export async function analyse(page: Page, text: string): Promise<void> {
  await button(page, "Open").click();
  await paste(page, text);
}

export async function resign(page: Page): Promise<void> {
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
}

async function centre(page: Page, square: string): Promise<[number, number]> {
  const board = await page.locator("cg-board").boundingBox();
  if (!board) throw new Error("the board is hidden");
  const [file, rank] = [square.charCodeAt(0) - 96.5, Number(square[1]) - 0.5];
  const isWhites = (await page.locator("#board").getAttribute("data-orientation")) === "white";
  const [column, row] = isWhites ? [file, 8 - rank] : [8 - file, rank];
  return [board.x + (column * board.width) / 8, board.y + (row * board.height) / 8];
}

/** Without `from`, it ends a drag that has begun. */
export async function drag(page: Page, from: string | undefined, to: string): Promise<void> {
  if (from) {
    await page.mouse.move(...(await centre(page, from)));
    await page.mouse.down();
  }
  await page.mouse.move(...(await centre(page, to)), { steps: 3 });
  await page.mouse.up();
}

export async function press(page: Page, ...squares: string[]): Promise<void> {
  for (const square of squares) await page.mouse.click(...(await centre(page, square)));
}

export async function tap(page: Page, ...squares: string[]): Promise<void> {
  for (const square of squares) await page.touchscreen.tap(...(await centre(page, square)));
}

export async function type(page: Page, move: string): Promise<void> {
  await shown(page, ".move-field input").fill(move);
  await page.keyboard.press("Enter");
}

export async function downloaded(page: Page, from = "PGN"): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, from).click()]);
  return readFile(await download.path(), "utf8");
}

/** A game in which the player has White. */
export function scoresheet(start: string, changes: Partial<Scoresheet>): Scoresheet {
  return {
    settings: { side: "white", rating: null, clock: null, chess960: false },
    player: "white",
    date: "2026.01.01",
    game: { start, chess960: false, moves: [] },
    clocks: [],
    spent: 0,
    ending: null,
    ...changes,
  };
}

/** Opens the page on such a game, which it carries over from the format of earlier pages. */
export async function resume(
  page: Page,
  start: string,
  changes: Partial<Scoresheet> = {},
): Promise<void> {
  await page.addInitScript(
    (text) => {
      if (localStorage.length === 0) localStorage.setItem("rocada.1.game", text);
    },
    JSON.stringify(scoresheet(start, changes)),
  );
  await page.goto("/");
  await expect(shown(page, ".status")).toBeVisible();
}
