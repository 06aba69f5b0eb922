// Drives the page that the program writes, in Chromium.
// ROCADA names the program, and CHROMIUM the browser if it is not on the path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "@playwright/test";

const program = process.env.ROCADA ?? join(import.meta.dirname, "../../../target/release/rocada");
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
});
const folder = mkdtempSync(join(tmpdir(), "rocada-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const HUNG_QUEEN = "1. e4 e5 2. Nf3 Qh4 3. a3 {oops} (3. Nc3 {or} -- 4. Nd5) Qe7 *";

async function open(context, pgn, { flags = [], ...options } = {}) {
  const file = join(folder, "page.html");
  const command = ["annotate", "-", "--nodes", "5000", "--html", file, ...flags];
  execFileSync(program, command, { input: pgn, stdio: "pipe" });
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

const coach = async (page) => (await page.innerText(".coach")).replace(/\s+/g, " ");
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const drawn = (page) => page.evaluate(() => new Promise(requestAnimationFrame));

async function pieceOn(page, square) {
  await drawn(page);
  const find = (pieces, key) => pieces.find((piece) => piece.cgKey === key)?.cgPiece;
  return page.$$eval("cg-board piece", find, square);
}

/** For a board with White at the bottom. */
async function move(page, from, to, how = page.mouse.click.bind(page.mouse)) {
  await page.locator("cg-board").scrollIntoViewIfNeeded();
  const { x, y, width } = await page.locator("cg-board").boundingBox();
  const before = await coach(page);
  for (const [file, rank] of [from, to]) {
    await how(x + (("abcdefgh".indexOf(file) + 0.5) * width) / 8, y + ((8.5 - rank) * width) / 8);
  }
  await page.waitForFunction(
    (text) =>
      document.querySelector(".promotion button") ||
      document.querySelector(".coach").innerText.replace(/\s+/g, " ") !== text,
    before,
  );
}

test("keys, the move list and the graph step through the game", async (context) => {
  const page = await open(context, HUNG_QUEEN);
  await page.keyboard.press("ArrowRight");
  assert.equal(await pieceOn(page, "e4"), "white pawn");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await pieceOn(page, "e4"), undefined);

  await page.locator(".moves > button", { hasText: "Qh4??" }).click();
  assert.match(await coach(page), /It leaves the queen to be taken: 3\. Nxh4\./);
  assert.equal(await pieceOn(page, "h4"), "black queen");
  assert.equal(await page.locator(".cg-shapes line").count(), 2);
  await page.keyboard.press("ArrowDown");
  assert.match(await coach(page), /^3\. a3\?\?.*oops/);

  const { width } = await page.locator(".graph").boundingBox();
  await page.click(".graph", { position: { x: width / 2, y: 20 } });
  assert.match(await coach(page), /^2\. Nf3/);
});

test("the engine's variations and the file's own can be played", async (context) => {
  const page = await open(context, HUNG_QUEEN);
  await page.locator(".moves > button", { hasText: "Qh4??" }).click();
  await press(page, "Show the reply");
  assert.equal(await pieceOn(page, "h4"), "white knight");
  await press(page, "Back to the game");
  assert.equal(await pieceOn(page, "h4"), "black queen");

  await page.locator(".own button").first().click();
  await press(page, "Forward");
  await press(page, "Forward");
  assert.equal(await pieceOn(page, "d5"), "white knight");
});

test("a mistake can be tried again on a phone, with the answer hidden", async (context) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await open(context, HUNG_QUEEN, phone);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator(".moves > button", { hasText: "a3??" }).click();
  await press(page, "Try again");
  assert.doesNotMatch(await page.innerText("main"), /Nxh4/);

  const tap = page.touchscreen.tap.bind(page.touchscreen);
  await move(page, "b2", "b3", tap);
  assert.match(await coach(page), /b3 is not good enough/);
  assert.equal(await pieceOn(page, "b2"), "white pawn");
  await move(page, "f3", "h4", tap);
  assert.match(await coach(page), /Nxh4 is right/);
});

test("a solution may promote, or castle in Chess960", async (context) => {
  const promoting = '[FEN "6nb/5Ppk/7p/7P/8/8/8/K5R1 w - - 0 1"]\n\n1. Kb1 *';
  const page = await open(context, promoting);
  await press(page, "Try the mistakes again");
  await move(page, "f7", "f8");
  await press(page, "knight");
  assert.match(await coach(page), /f8=N# is right/);

  const castling = '[Variant "Chess960"]\n[FEN "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1"]\n\n1. Kc2 *';
  const other = await open(context, castling);
  await press(other, "Try the mistakes again");
  await move(other, "b1", "a1");
  assert.match(await coach(other), /O-O-O# is right/);
  assert.equal(await pieceOn(other, "d1"), "white rook");
});

test("names and comments stay text", async (context) => {
  const markup = "</script><img src=x onerror=alert(1)><!--";
  const pgn = `[White "${markup}"]\n[Event "${markup}"]\n\n{${markup}} 1. e4 {${markup}} *\n`;
  const page = await open(context, pgn + pgn, { flags: ["--player", markup] });
  for (const place of ["h1", "header p", ".moves", "table", "select", "pre"]) {
    assert.ok((await page.textContent(place)).includes(markup.slice(0, 30)), place);
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("each of a player's games is shown from their side", async (context) => {
  const pgn = '[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 1-0\n\n[White "Bob"]\n\n1. d4 d5 1-0\n';
  const page = await open(context, pgn, { flags: ["--player", "bob"] });
  assert.equal(await page.locator(".orientation-black").count(), 1);
  await page.focus("select");
  await page.selectOption("select", { index: 1 });
  assert.equal(await page.locator(".orientation-white").count(), 1);
  await page.keyboard.press("ArrowRight");
  assert.equal(await pieceOn(page, "d4"), "white pawn");
  assert.match(await page.innerText("pre"), /Bob: 2 games, 1 won, 0 drawn, 1 lost/);
});
