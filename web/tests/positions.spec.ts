// The board editor, and links.

import { expect } from "@playwright/test";

import { analyse, button, drag, moves, press, rows, shown, test, type, visit } from "./support.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("/#analyse");
  await page.getByRole("switch").uncheck();
});

test("a position is set up, checked, and analysed beside the last game", async ({ page }) => {
  await analyse(page, "1. e4 e5");
  await button(page, "Set up").click();
  const fen = page.getByLabel("FEN", { exact: true });
  await drag(page, "h1", "h5");
  await expect(fen).toHaveValue("rnbqkbnr/pppppppp/8/7R/8/8/PPPPPPPP/RNBQKBN1 w Qkq - 0 1");
  await expect(page.getByLabel("White O-O", { exact: true })).toBeDisabled();
  await button(page, "Clear").click();
  for (const [man, ...squares] of [
    ["White king", "e1"],
    ["White rook", "h1", "a2", "b2", "b2"],
    ["Remove pieces", "a2"],
  ] as const) {
    await button(page, man).click();
    await press(page, ...squares);
  }
  await page.getByLabel("White O-O", { exact: true }).check();
  await page.getByLabel("Black", { exact: true }).check();
  await button(page, "Analyse").click();
  await expect(fen).toHaveAccessibleDescription(/king/);

  await page.reload();
  await button(page, "Black king").hover();
  await page.mouse.down();
  // The screen is drawn again meanwhile, as it is when the engine has loaded.
  await fen.dispatchEvent("input");
  await drag(page, undefined, "e8");
  await expect(fen).toHaveValue("4k3/8/8/8/8/8/8/4K2R b K - 0 1");
  await button(page, "Analyse").click();
  await drag(page, "e8", "e7");
  await drag(page, "e1", "g1");
  await expect(moves(page)).toHaveText(["Ke7", "O-O"]);
  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/From a position/, /C20 King's Pawn/]);
});

test("a link opens a game or a position, and replaces nothing", async ({ page, secondTab }) => {
  await page.bringToFront();
  await analyse(page, '[White "Réti & Co #1"]\n1. e4 f5 2. Qh5+ { 100% } (2. exf5) *');
  await moves(page).nth(2).click();
  await page.keyboard.press("f");
  await button(page, "Link").click();
  const position = await page.getByLabel("This position").inputValue();
  const game = await page.getByLabel("The game, with its notes").inputValue();
  await button(page, "Close").click();
  await type(page, "g6");

  await secondTab.bringToFront();
  await secondTab.goto(game);
  await expect(shown(secondTab, ".moves [aria-current]")).toHaveText("Qh5+");
  await expect(shown(secondTab, ".comment")).toHaveText("100%");
  await expect(secondTab.locator(".player[data-edge=far] .name")).toHaveText("Réti & Co #1");
  await expect(secondTab).toHaveURL(/#analyse$/);
  await secondTab.goto(position);
  await expect(secondTab.getByLabel("FEN of the position")).toHaveValue(
    /^rnbqkbnr\/ppppp1pp\/8\/5p1Q/,
  );
  await secondTab.goto("/#analyse?fen=8/8/8_w");
  await expect(secondTab.locator("#opened")).toContainText("The link cannot be opened");
  await secondTab.goto("/#review?pgn=f3 e5 g4 Qh4");
  await expect(shown(secondTab, ".summary")).toBeVisible();
  await visit(secondTab, "My games");
  await expect(rows(secondTab)).toHaveCount(4);

  await page.bringToFront();
  await page.reload();
  await expect(shown(page, ".variation").last()).toContainText("g6");
});
