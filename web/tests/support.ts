import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import type { Scoresheet } from "../page/play/match.ts";

/** Any test fails if the page throws, or asks anything of another server. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const isOwn = request.method() === "GET" && new URL(request.url()).origin === baseURL;
      if (!isOwn) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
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

async function centre(page: Page, square: string): Promise<[number, number]> {
  const board = await page.locator("cg-board").boundingBox();
  if (!board) throw new Error("the board is hidden");
  const [file, rank] = [square.charCodeAt(0) - 96.5, Number(square[1]) - 0.5];
  const isWhites = (await page.locator("#board").getAttribute("data-orientation")) === "white";
  const [column, row] = isWhites ? [file, 8 - rank] : [8 - file, rank];
  return [board.x + (column * board.width) / 8, board.y + (row * board.height) / 8];
}

export async function drag(page: Page, from: string, to: string): Promise<void> {
  await page.mouse.move(...(await centre(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(page, to)), { steps: 3 });
  await page.mouse.up();
}

export async function tap(page: Page, ...squares: string[]): Promise<void> {
  for (const square of squares) await page.touchscreen.tap(...(await centre(page, square)));
}

export async function type(page: Page, move: string): Promise<void> {
  await shown(page, ".move-field input").fill(move);
  await page.keyboard.press("Enter");
}

export async function downloaded(page: Page): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "PGN").click(),
  ]);
  return readFile(await download.path(), "utf8");
}

/** Opens the page on a stored game, in which the player has White. */
export async function resume(
  page: Page,
  start: string,
  changes: Partial<Scoresheet> = {},
): Promise<void> {
  const sheet: Scoresheet = {
    settings: { side: "white", rating: null, clock: null, chess960: false },
    player: "white",
    date: "2026.01.01",
    game: { start, chess960: false, moves: [] },
    clocks: [],
    spent: 0,
    ending: null,
    ...changes,
  };
  await page.addInitScript(
    (text) => localStorage.setItem("rocada.1.game", text),
    JSON.stringify(sheet),
  );
  await page.goto("/");
  await expect(shown(page, ".status")).toBeVisible();
}
