// The single file that `rocada annotate --html` writes.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

import { expect, type Locator, type Page } from "@playwright/test";

import { button, drag, NATIVE, shown, tap, test, type } from "./support.ts";

const HUNG_QUEEN = "1. e4 e5 2. Nf3 Qh4! 3. a3 {oops} (3. Nc3 {or} -- 4. Nd5) Qe7 *";

async function open(page: Page, pgn: string, ...flags: string[]): Promise<void> {
  const file = test.info().outputPath("page.html");
  const command = ["annotate", "-", "--nodes", "5000", "--html", file, ...flags];
  execFileSync(NATIVE, command, { input: pgn, stdio: "pipe" });
  await page.goto(pathToFileURL(file).href);
}

const card = (page: Page): Locator => shown(page, ".verdict");
const move = (page: Page, text: string): Locator => page.locator(".moves .move", { hasText: text });

async function expectOnBoard(page: Page, man: RegExp): Promise<void> {
  await expect(page.locator(".squares")).toHaveAttribute("aria-label", man);
}

test("keys, the move list and the graph step through the game", async ({ page }) => {
  await open(page, HUNG_QUEEN);
  await page.keyboard.press("ArrowRight");
  await expectOnBoard(page, /pawn e4/);
  await page.keyboard.press("ArrowDown");
  await expect(card(page)).toContainText("It leaves the queen to be taken: 3. Nxh4.");
  await expect(card(page)).toContainText("The file's own mark is !");
  await expect(page.locator(".moves [aria-current]")).toHaveText("Qh4??(!)");
  await expect(page.locator(".cg-shapes line")).toHaveCount(2);
  await expect(page.locator(".dot.blunder.blacks").first()).toBeVisible();
  await expect(page.locator(".dot.blunder.whites")).toHaveCount(1);
  await page.locator(".graph").click();
  await expect(card(page)).toHaveText(/^2\. Nf3/);
});

test("the engine's variations and the file's own can be played", async ({ page }) => {
  await open(page, HUNG_QUEEN);
  await move(page, "Qh4").click();
  await button(page, "Reply").click();
  await expectOnBoard(page, /knight h4/);
  await page.keyboard.press("Escape");
  await expectOnBoard(page, /queen h4/);
  await move(page, "Nc3").click();
  await button(page, "Next move").dblclick();
  await expectOnBoard(page, /knight d5/);
});

test("every move that holds is accepted, however it is typed", async ({ page }) => {
  await open(page, '[FEN "4k3/3p4/8/8/8/8/8/4K2Q w - - 0 1"]\n1. Qc6');
  for (const [text, verdict] of [
    ["Qh8", "is right"],
    ["qc6", "That is the move of the game"],
    ...["e1f1", "Kd2", "Qh2", "Qg2"].map((text) => [text, "is right"]),
  ] as [string, string][]) {
    await page.keyboard.press("Escape");
    await move(page, "Qc6").click();
    await page.keyboard.press("t");
    await type(page, text);
    await expect(card(page)).toContainText(verdict);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 700 }, hasTouch: true, isMobile: true });

  test("a mistake can be tried again, with the answer hidden", async ({ page }) => {
    await open(page, HUNG_QUEEN);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await move(page, "a3").click();
    await button(page, "Try again").click();
    await expect(page.locator("main")).not.toContainText("Nxh4", { useInnerText: true });
    await page.evaluate(() => scrollTo(0, 0));
    await tap(page, "b2", "b3");
    await expect(card(page)).toContainText("b3 is not good enough");
    await tap(page, "f3", "h4");
    await expect(card(page)).toContainText("Nxh4 is right");
  });
});

test("a solution may promote, or castle in Chess960", async ({ page }) => {
  const promoting = '[FEN "6nb/5Ppk/7p/7P/8/8/8/K5R1 w - - 0 1"]\n\n1. Kb1 *\n\n';
  const castling = '[Variant "Chess960"]\n[FEN "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1"]\n\n1. Kc2 *';
  await open(page, promoting + castling);
  for (const key of ["End", "t"]) await page.keyboard.press(key);
  await drag(page, "f7", "f8");
  await button(page, "Knight").click();
  await expect(card(page)).toContainText("f8=N# is right");

  await page.getByLabel("Game").focus();
  await page.keyboard.press("ArrowDown");
  for (const key of ["ArrowDown", "t"]) await page.keyboard.press(key);
  await drag(page, "b1", "a1");
  await expect(card(page)).toContainText("O-O-O# is right");
  await expectOnBoard(page, /White: king c1, rook d1/);
});

test("names and comments stay text", async ({ page }) => {
  const markup = "</script><img src=x onerror=alert(1)><!--";
  const pgn = `[White "${markup}"]\n[Event "${markup}"]\n\n{${markup}} 1. e4 {${markup}} *\n`;
  await open(page, pgn + pgn, "--player", markup);
  for (const place of ["#board", ".verdict .note", ".moves", ".verdict table", "select", ".record"])
    await expect(page.locator(place)).toContainText(markup.slice(0, 30));
  await expect(page.locator("img")).toHaveCount(0);
});

test("each of a player's games is shown from their side", async ({ page }) => {
  const pgn = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 1-0\n\n[White "Bob"]\n\n1. d4 d5 1-0\n';
  await open(page, pgn, "--player", "bob");
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "black");
  await page.getByLabel("Game").selectOption({ index: 1 });
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "white");
  await page.keyboard.press("ArrowRight");
  await expectOnBoard(page, /pawn d4/);
  await expect(page.locator(".record")).toContainText("Bob2 games: 1 won, 0 drawn, 1 lost.");
});
