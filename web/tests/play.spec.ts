import { expect, type Route } from "@playwright/test";

import {
  button,
  downloaded,
  drag,
  moves,
  resign,
  resume,
  shown,
  START,
  tap,
  test,
  type,
  visit,
} from "./support.ts";

test("a game, from its form to its review", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Rocada's rating").fill("1500");
  await page.getByLabel("3+2").check();
  await button(page, "Start the game").click();
  await drag(page, "e2", "e4");
  await expect(moves(page)).toHaveCount(2);
  await expect(page.getByRole("log")).toContainText(/You: e4\.Rocada: /);

  await type(page, "Ke3");
  await expect(shown(page, ".complaint:not(:empty)")).toHaveText("No king can move to e3.");
  await expect(shown(page, ".move-field input")).toHaveValue("Ke3");
  await type(page, "g1f3");
  await expect(moves(page)).toHaveCount(4);
  const played = await moves(page).allTextContents();
  await page.reload();
  await expect(moves(page)).toHaveText(played);
  await expect(page.locator(".clock.running")).toHaveText(/^[23]:\d\d$/);

  await button(page, "Previous move").click();
  await expect(shown(page, ".status")).toContainText("An earlier position");
  await button(page, "Take back").click();
  await expect(moves(page)).toHaveCount(2);
  await button(page, "Draw").click();
  await expect(shown(page, ".status")).toContainText("declines");
  await button(page, "Resign").click();
  await page.keyboard.press("Escape");
  const pressed = await button(page, "Resign").boundingBox();
  await resign(page);
  await expect(shown(page, ".panel")).toBeFocused();
  const rematch = await button(page, "Rematch").boundingBox();
  expect(rematch?.y).toBeGreaterThan((pressed?.y ?? NaN) + (pressed?.height ?? NaN));
  await expect(shown(page, ".status")).toHaveText("Rocada wonWhite resigned.");
  const pgn = await downloaded(page);
  expect(pgn).toContain('[BlackElo "1500"]\n[TimeControl "180+2"]');
  expect(pgn).toMatch(/1\. e4 \{ \[%clk 0:03:00\] \} .* 0-1\n$/);

  await button(page, "Review the game").click();
  await expect(shown(page, ".summary")).toContainText("Accuracy");
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "Rematch").click();
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "black");
  await expect(moves(page)).toHaveCount(1);
});

test("a hint gives its reason, and a mate ends the game", async ({ page }) => {
  await resume(page, "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1");
  await button(page, "Hint").click();
  await expect(shown(page, ".status")).toContainText(/Try Ra8#\. .*mate/);
  await expect(page.locator(".cg-shapes line")).toHaveCount(1);
  await drag(page, "a1", "a8");
  await expect(shown(page, ".status")).toHaveText("You wonWhite mates.");
});

test("a premove follows the reply, and a lost opponent takes a draw, even after a reload", async ({
  page,
}) => {
  await resume(page, "4k3/pppp4/8/8/8/8/PPPP2PP/RN1QK2R w KQ - 0 1");
  await drag(page, "h2", "h3");
  await drag(page, "e1", "g1");
  await expect(moves(page).nth(2)).toHaveText(/^O-O/);
  await expect(moves(page)).toHaveCount(4);
  await page.reload();
  await button(page, "Draw").click();
  await expect(shown(page, ".status")).toContainText("Draw by agreement");
});

test("a premove asks what a pawn becomes, and Chess960 says how to castle", async ({ page }) => {
  const start = "8/P7/7k/7p/8/8/1P6/1R2K3 w B - 0 1";
  await resume(page, start, { game: { start, chess960: true, moves: [] } });
  await expect(shown(page, ".status")).toContainText("move your king onto the rook");
  await drag(page, "b2", "b3");
  await drag(page, "a7", "a8");
  await button(page, "Rook").click();
  await expect(moves(page).nth(2)).toHaveText(/^a8=R/);
});

test("a game that ends before a move has no review", async ({ page }) => {
  await resume(page, START);
  await resign(page);
  await expect(button(page, "Review the game")).toBeDisabled();
});

test("a fallen flag loses", async ({ page }) => {
  await resume(page, START, {
    settings: { side: "white", rating: 1000, clock: [1, 0], chess960: false },
    game: { start: START, chess960: false, moves: ["e4", "e5"] },
    clocks: [300, 60_000],
  });
  await expect(shown(page, ".status")).toHaveText("Rocada wonWhite ran out of time.");
});

test("Chess960 as Black, by the keyboard alone", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("White", { exact: true }).focus();
  for (const key of ["ArrowLeft", "Tab", "Tab", "Tab", "ArrowRight", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(shown(page, ".status")).toContainText("Your move");
  await page.keyboard.type("mh6\n");
  await expect(moves(page).nth(1)).toHaveText("h6");
  await expect(page.getByRole("img", { name: /^Board.* Black: .*pawn h6/ })).toBeVisible();
  expect(await downloaded(page)).toContain('[Variant "Chess960"]');
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true });

  test("taps move and promote, and nothing is wider than the screen", async ({ page }) => {
    await resume(page, "8/P6k/7p/8/8/8/1P6/4K3 w - - 0 1");
    await tap(page, "a7", "a8");
    await button(page, "Knight").tap();
    await expect(moves(page).first()).toHaveText("a8=N");
    for (const name of ["Analyse", "Review", "My games", "Coach", "Play"]) {
      await page.getByRole("link", { name }).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
    await page.setViewportSize({ width: 390, height: 720 });
    await button(page, "New").tap();
    await page.evaluate(() => scrollTo(0, 0));
    for (const part of [
      button(page, "Start the game"),
      page.getByRole("slider"),
      page.getByLabel("3+2"),
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
    const start = await button(page, "Start the game").boundingBox();
    const choices = await page.getByRole("group", { name: "You play" }).boundingBox();
    expect(choices?.y).toBeGreaterThan((start?.y ?? NaN) + (start?.height ?? NaN));
  });
});

test.describe("after the first visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("it plays offline", async ({ page, context }) => {
    await page.goto("/");
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await context.setOffline(true);
    await page.goto("/index.html");
    await expect(button(page, "Start the game")).toBeVisible();
    await drag(page, "d2", "d4");
    await expect(moves(page)).toHaveCount(2);
  });
});

test("a hint that is asked for while the network loads comes when it has", async ({ page }) => {
  const asked = new Promise<Route>((resolve) => void page.route("**/rocada.nnuez", resolve));
  await resume(page, "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1");
  await button(page, "Hint").click();
  await expect(shown(page, ".status")).toContainText("Looking for a hint");
  await (await asked).continue();
  await expect(shown(page, ".status")).toContainText("Try Ra8#.");
});

test("a missing file is named, and nothing claims to be thinking", async ({ page }) => {
  const asked = new Promise<Route>((resolve) => void page.route("**/rocada.nnuez", resolve));
  await resume(page, START);
  await button(page, "Hint").click();
  await expect(shown(page, ".status")).toContainText("Looking for a hint");
  await visit(page, "Analyse");
  await visit(page, "Play");
  await expect(shown(page, ".status")).toHaveText("Your move");
  await type(page, "e4");
  await (await asked).fulfill({ status: 404 });
  await expect(page.locator("#failure")).toContainText("rocada.nnuez: HTTP 404");
  await expect(shown(page, ".status")).toHaveText("Rocada cannot move");
  await visit(page, "Analyse");
  await expect(shown(page, ".engine")).toHaveText("The engine cannot run");
  // The browser reports an unhandled rejection in a later task.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
});
