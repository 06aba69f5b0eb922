import { expect, type Page } from "@playwright/test";

import type { EarlierReview } from "../page/games/earlier-review.ts";
import {
  analyse,
  button,
  downloaded,
  drag,
  moves,
  resume,
  rows,
  scoresheet,
  shown,
  START,
  test,
  type,
  visit,
} from "./support.ts";

/** Until the page is reloaded or this is called with `false`. */
async function fillStorage(page: Page, isFull: boolean): Promise<void> {
  await page.evaluate((isFull) => {
    const refuse = (): never => {
      throw new DOMException("", "QuotaExceededError");
    };
    for (const [prototype, name] of [
      [IDBObjectStore.prototype, "put"],
      [Storage.prototype, "setItem"],
    ] as const) {
      if (isFull) Reflect.set(prototype, "working", Reflect.get(prototype, name));
      Reflect.set(prototype, name, isFull ? refuse : Reflect.get(prototype, "working"));
    }
  }, isFull);
}

async function inDatabase(page: Page): Promise<void> {
  await page.waitForFunction(() =>
    Object.keys(localStorage).every((key) => !key.includes("unsaved")),
  );
}

test("two tabs that edit one game both keep their work", async ({ page, secondTab }) => {
  await page.bringToFront();
  await page.goto("/#analyse");
  await page.getByRole("switch").uncheck();
  await analyse(page, "1. e4 e5 1-0");
  await secondTab.bringToFront();
  await secondTab.goto("/#analyse");
  await secondTab.getByRole("switch").uncheck();
  await type(secondTab, "c4");
  await inDatabase(secondTab);
  await page.bringToFront();
  await type(page, "d4");
  await expect(page.locator("#forked")).toContainText("both versions");
  await type(page, "d5");

  await secondTab.bringToFront();
  await visit(secondTab, "My games");
  await expect(rows(secondTab)).toHaveCount(2);
  await page.bringToFront();
  await page.reload();
  await expect(shown(page, ".variation")).toHaveText("1.d4d5");
  await secondTab.bringToFront();
  await secondTab.reload();
  expect(await downloaded(secondTab, "Export all")).toBe(
    "1. e4 (1. d4 d5) 1... e5 1-0\n\n1. e4 (1. c4) 1... e5 1-0\n",
  );
  await visit(secondTab, "Analyse");
  await expect(shown(secondTab, ".variation")).toHaveText("1.c4");
});

test("an idle tab gives its game up, and does not lose it on time", async ({ page, secondTab }) => {
  await page.clock.install();
  await page.bringToFront();
  await resume(page, START, {
    settings: { side: "white", rating: 1000, clock: [30, 0], chess960: false },
    game: { start: START, chess960: false, moves: ["e4", "e5"] },
    clocks: [300_000, 1_800_000],
  });
  await expect(page.locator(".clock.running")).toBeVisible();
  await secondTab.bringToFront();
  await secondTab.goto("/");
  await type(secondTab, "a3");
  await expect(moves(secondTab)).toHaveCount(4);
  await expect(shown(page, ".status")).toContainText("Open in another tab");
  await button(secondTab, "New").click();
  await button(secondTab, "Start the game").click();
  await page.clock.fastForward("10:00");

  await page.bringToFront();
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/^Player – Rocada\d{4}\./, /^Player – Rocada2026.*C20/]);
  await visit(page, "Play");
  await button(page, "Continue here").click();
  await expect(moves(page)).toHaveCount(4);
  await expect(shown(page, ".status")).toHaveText("Your move");
});

test("a failure to save is shown, and the work can be exported or saved later", async ({
  page,
}) => {
  await page.goto("/#analyse");
  await page.getByRole("switch").uncheck();
  await fillStorage(page, true);
  await drag(page, "e2", "e4");
  await expect(page.locator("#unsaved")).toContainText(
    "not being saved: the browser's storage is full",
  );
  await button(page, "New").click();
  expect(await downloaded(page, "Export all")).toBe("1. e4 *\n");
  await fillStorage(page, false);
  await button(page, "Try again").click();
  await expect(page.locator("#unsaved")).toBeEmpty();

  // This write never ends, as when the tab is closed first.
  await page.evaluate(() =>
    Reflect.set(IDBObjectStore.prototype, "get", () => new Promise(() => undefined)),
  );
  await type(page, "d4");
  await page.reload();
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/A40/, /B00/]);
});

test("what earlier pages stored is carried over, once", async ({ page }) => {
  const score = { text: "0.00", chances: 50 };
  const phases = { opening: null, middlegame: null, ending: null };
  const summary = { accuracy: 12.3, averageLoss: 0, phases, marks: {} };
  const findings: EarlierReview = {
    moves: [
      {
        move: { san: "g4", number: "1.", from: "g2", to: "g4", rook: null, promotion: null },
        ...{ side: "white", before: score, after: score, mark: "?", comment: "Old." },
        ...{ isBest: false, isHurried: false, refutation: [] },
        better: [{ san: "e4", number: "1.", from: "e2", to: "e4", rook: null, promotion: null }],
      },
    ],
    white: summary,
    black: summary,
    pgn: "1. g4? { Old. } *\n",
  };
  const stored = {
    game: scoresheet(START, { game: { start: START, chess960: false, moves: ["a3", "a6"] } }),
    analysis: { pgn: "1. e4 (1. c4 e5) *\n", path: ["c4"], orientation: "black" },
    review: { study: { pgn: "1. g4 *\n" }, findings, orientation: "white" },
    settings: { rating: 1750 },
    theme: "dark",
  };
  await page.goto("/LICENSE.txt");
  await page.evaluate((stored) => {
    for (const [name, value] of Object.entries(stored))
      localStorage.setItem(`rocada.1.${name}`, JSON.stringify(value));
  }, stored);
  await page.goto("/#games");
  await expect(rows(page)).toHaveCount(3);
  const keys = await page.evaluate(() => Object.keys(localStorage).join(" "));
  expect(keys).not.toMatch(/rocada\.1\.(game|analysis|review)\b/);

  await page.reload();
  await expect(rows(page)).toHaveCount(3);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await visit(page, "Review");
  await expect(shown(page, ".summary")).toContainText("12.3%");
  await button(page, "Next error").click();
  await expect(shown(page, ".verdict")).toContainText("1. g4?0.00Old.Better1.e4");
  expect(await downloaded(page)).toBe(findings.pgn);
  await button(page, "Try again").click();
  await type(page, "e4");
  await expect(shown(page, ".verdict")).toContainText("e4 is right");
  await visit(page, "Analyse");
  await expect(shown(page, ".moves [aria-current]")).toHaveText("1.c4");
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "black");
  await visit(page, "Play");
  await expect(moves(page)).toHaveText(["a3", "a6"]);
  await button(page, "New").click();
  await expect(page.getByLabel("Rocada's rating")).toHaveValue("1750");
});
