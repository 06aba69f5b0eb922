import { expect } from "@playwright/test";

import { analyse, button, downloaded, drag, moves, paste, shown, test, type } from "./support.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("/#analyse");
  await button(page, "Open").click();
});

test("a position gets three lines, their arrows and the bar", async ({ page }) => {
  await paste(page, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
  await expect(shown(page, ".engine .score")).toHaveText("#2");
  await expect(shown(page, ".lines .line")).toHaveCount(3);
  await expect(page.locator(".cg-shapes line")).toHaveCount(3);
  await expect(page.locator(".evaluation")).toHaveText("#2");
  await page.getByRole("switch").focus();
  await page.keyboard.press("Tab");
  await expect(shown(page, ".lines .move").first()).toBeFocused();
  await shown(page, ".lines .move").nth(2).click();
  await expect(moves(page)).toHaveText(["Ra6", /./, /#$/]);
  await expect(shown(page, ".engine")).toContainText("White mates");
});

test("variations are stepped through, added, deleted and kept", async ({ page }) => {
  await paste(page, "1. e4 { mine } e5 (1... c5 2. Nf3) 2. Nf3 *");
  await page.getByRole("switch").uncheck();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "End", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await expect(shown(page, ".moves [aria-current]")).toHaveText("1...c5");
  await expect(shown(page, ".opening")).toHaveText("B20 Sicilian Defense");
  await drag(page, "c2", "c3");
  await expect(shown(page, ".variation .variation")).toHaveText("2.c3");
  await button(page, "Delete").click();
  await expect(shown(page, ".variation .variation")).toHaveCount(0);
  await button(page, "Undo").click();
  await page.reload();
  await expect(shown(page, ".moves [aria-current]")).toHaveText("2.c3");
  expect(await downloaded(page)).toBe("1. e4 { mine } 1... e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 *\n");
});

test("moves after a game's end are a variation, which Delete takes by itself", async ({ page }) => {
  await paste(page, "1. e4 e5 ± 1-0");
  await page.getByRole("switch").uncheck();
  await page.keyboard.press("End");
  await type(page, "Ke3");
  await expect(shown(page, ".complaint:not(:empty)")).toBeVisible();
  await drag(page, "g1", "f3");
  await expect(shown(page, ".complaint:not(:empty)")).toBeHidden();
  expect(await downloaded(page)).toBe("1. e4 e5 $16 (1... e5 2. Nf3) 1-0\n");
  await button(page, "Delete").dblclick();
  await expect(moves(page)).toHaveText(["e4", "e5±"]);

  await analyse(page, "Nf3 Nf6 Ng1 Ng8 ".repeat(2));
  await expect(shown(page, ".engine")).not.toContainText("Draw");
  await page.keyboard.press("End");
  await expect(shown(page, ".engine")).toContainText("Draw by repetition");
});

test("bad input keeps its text and the game, and gets its reason", async ({ page }) => {
  await paste(page, "1. d4");
  await button(page, "Open").click();
  const field = page.getByLabel("Paste a PGN or a FEN");
  await expect(field).toBeEmpty();
  for (const [text, reason] of [
    ["1. Ke3 e5", /Cannot play 1\. Ke3/],
    ["8/8/8/8/8/8/8/K7 w - - 0 1", /king/],
    [" ", /no game or position/],
  ] as const) {
    await paste(page, text);
    await expect(field).toHaveAccessibleDescription(reason);
    await expect(field).toHaveValue(text);
  }
  await page.keyboard.press("Escape");
  await expect(moves(page)).toHaveText(["d4"]);
  await button(page, "Open").click();
  await page.keyboard.insertText("1. c4");
  await expect(field).toHaveValue("1. c4");
});

test("a game opens up to its illegal move, and says so", async ({ page }) => {
  await paste(page, "1. e4 e5 2. Ke3 Nf6");
  await expect(moves(page)).toHaveText(["e4", "e5"]);
  await expect(page.locator("#opened")).toContainText("2. Ke3");
});

test("a file in an old encoding offers its games, whose text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `1. e5 *\n\n[Event "Montréal"]\n[Date "1979.04.??"]\n[White "Hübner"]\n[Black "${markup}"]\n\n1. c4 { ${markup} } 1-0`;
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByRole("button", { name: /^Faulty: cannot play/ })).toBeDisabled();
  const choice = shown(page, ".game").last();
  await expect(choice).toHaveText(
    `Hübner – ${markup}1-01979.04 · Montréal · 1 moveA10 English Opening`,
  );
  await choice.click();
  await expect(page.locator(".player .name")).toHaveText([markup, "Hübner"]);
  await expect(shown(page, ".comment")).toHaveText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});
