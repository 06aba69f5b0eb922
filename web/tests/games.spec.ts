import { expect, type Page } from "@playwright/test";

import {
  analyse,
  button,
  downloaded,
  drag,
  moves,
  resign,
  resume,
  rows,
  shown,
  START,
  test,
  type,
  visit,
} from "./support.ts";

const LONG_GAME = "e4 e5 " + "Nf3 Nc6 Ng1 Nb8 Bc4 Bc5 Bf1 Bf8 ".repeat(40);

async function review(page: Page, pgn: string): Promise<void> {
  await page.getByLabel(/Paste its PGN/).fill(pgn);
  await button(page, "Review").click();
}

test("Rematch, New and a move on the preview board keep the last game", async ({ page }) => {
  await resume(page, START, { game: { start: START, chess960: false, moves: ["a3", "a6"] } });
  await resign(page);
  await button(page, "Rematch").click();
  await expect(moves(page)).toHaveCount(1);
  await resign(page);
  await button(page, "New").click();
  await drag(page, "h2", "h3");
  await expect(moves(page)).toHaveCount(2);
  await button(page, "New").click();
  await button(page, "Start the game").click();
  await page.reload();
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([
    /^Player – Rocada/,
    /^Player – Rocada.*Clemenz/,
    /^Rocada – Player1-0/,
    /^Player – Rocada0-12026\.01\.01 · Casual game · 1 moveA00 Anderssen's Opening$/,
  ]);
  await rows(page).nth(1).getByRole("button", { name: "Continue" }).click();
  await expect(moves(page)).toHaveText(["h3", /./]);
  await expect(shown(page, ".status")).toHaveText("Your move");
});

test("variations and their undo outlast other games, New and a reload", async ({ page }) => {
  await page.goto("/#analyse");
  await page.getByRole("switch").uncheck();
  await analyse(page, '[White "Réti"]\n[Event "New York"]\n1. Nf3 d5 2. c4 1-0');
  for (const move of ["b3", "b6", "Bb2"]) await type(page, move);
  await button(page, "Delete").dblclick();
  await analyse(page, '[White "Tal"]\n[ECO "B20"]\n[Opening "Sicilian"]\n1. e4 c5 0-1');
  await analyse(page, "1. d4 *");
  await button(page, "New").click();
  await page.reload();
  await page.getByRole("switch").uncheck();

  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/Queen's Pawn/, /Tal.*B20 Sicilian/, /Réti.*New York/]);
  await page.getByRole("searchbox").fill("york reti");
  await expect(rows(page)).toHaveCount(1);
  await rows(page).getByTitle("Analyse").click();
  await expect(shown(page, ".variation")).toHaveText("1.b3");
  await button(page, "Undo").dblclick();
  await expect(shown(page, ".variation")).toHaveText("1.b3b62.Bb2");
  for (let edit = 0; edit < 3; edit++) await page.keyboard.press("Control+z");
  await expect(shown(page, ".variation")).toHaveCount(0);
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Redo").dblclick();

  await visit(page, "My games");
  expect(await downloaded(page, "Export")).toMatch(/^\[White "Réti"\][^]*\(1\. b3 b6\).* 1-0\n$/);
  expect(await downloaded(page, "Export all")).toMatch(/1-0\n\n1\. d4 \*\n\n\[White "Tal"\]/);
});

test("a deleted game comes back, until it is erased", async ({ page }) => {
  await page.goto("/#analyse");
  await page.getByRole("switch").uncheck();
  for (const pgn of ["1. a3 *", "1. b3 *"]) await analyse(page, pgn);
  await visit(page, "My games");
  await button(page, "Delete").first().dblclick();
  await expect(rows(page)).toHaveText([/DeletedA01.*Undo$/, /moveA00/]);
  await button(page, "Undo").click();
  await expect(rows(page).first()).toHaveText(/moveA01/);
  await button(page, "Delete").first().click();
  await button(page, "Delete").first().click();
  await page.reload();

  await button(page, "Deleted (2)").click();
  await button(page, "Restore").first().click();
  await button(page, "Erase all").click();
  await button(page, "Erase").click();
  await expect(rows(page)).toHaveCount(0);
  await button(page, "Back").click();
  await expect(rows(page)).toHaveText([/A01/]);
  await expect(button(page, "Deleted (0)")).toBeDisabled();
});

test("a review outlasts another, whether that is cancelled or not", async ({ page }) => {
  await page.goto("/#review");
  await review(page, "1. f3 e5 2. g4 Qh4#");
  await expect(shown(page, ".moves .blunder").last()).toHaveText("g4??");
  await button(page, "Open").click();
  await review(page, LONG_GAME);
  await expect(page.getByText(/^[1-9]\d* of 161 moves$/)).toBeVisible();
  await button(page, "Cancel").click();
  await page.keyboard.press("Escape");
  await expect(shown(page, ".moves .blunder").last()).toHaveText("g4??");
  await button(page, "Open").click();
  await review(page, "1. d4");
  await expect(shown(page, ".summary")).toBeVisible();

  await page.reload();
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/ReviewedA40/, /161 movesC/, /ReviewedA00/]);
  await rows(page).last().getByTitle("Analyse").click();
  await type(page, "h3");
  await visit(page, "My games");
  expect(await downloaded(page, "Export all")).toMatch(/\(1\. h3\)[^]*g4\?\?[^]*\[%eval/);
});

test("a review goes on behind other screens, and after a reload", async ({ page }) => {
  // Without its network the engine cannot begin, so the review is still due at the reload.
  await page.route("**/rocada.nnuez", () => undefined);
  await page.goto("/#review");
  await review(page, "1. f3 e5 2. g4 Qh4#");
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/Being reviewed/]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await expect(rows(page)).toHaveText([/Reviewed/]);

  await visit(page, "Review");
  await button(page, "Open").click();
  await review(page, LONG_GAME + "Nf3 Nc6 Ng1 Nb8 ".repeat(1000));
  await visit(page, "Play");
  await drag(page, "e2", "e4");
  await expect(moves(page)).toHaveCount(2);
  await visit(page, "Review");
  await expect(page.getByText(/^[1-9]\d* of 2161 moves$/)).toBeVisible();
});
