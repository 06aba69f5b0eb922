import { expect } from "@playwright/test";

import { button, drag, rows, shown, test, type, visit } from "./support.ts";

const GAMES = `[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0

[White "Bob"]\n[Black "Cy"]\n[FEN "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]\n\n1. h3 0-1`;

test("from a file of games to a summary and a drill", async ({ page }) => {
  await page.goto("/#review");
  await page.getByLabel(/Paste its PGN/).fill(GAMES);
  await button(page, "Review").click();
  await button(page, "Keep them all").click();
  await expect(rows(page)).toHaveCount(2);
  await visit(page, "Coach");
  await expect(page.getByRole("combobox")).toHaveValue("Bob");
  await button(page, "Review all").click();
  await expect(shown(page, ".record")).toContainText("2 games: 0 won, 0 drawn, 2 lost");
  await expect(shown(page, ".record")).toContainText("Commonest mistakesHangs a piece1");
  await page.getByRole("combobox").selectOption("Ann");
  await expect(shown(page, ".record")).toContainText("Ann1 game: 1 won");
  await page.getByRole("combobox").selectOption("Bob");
  await button(page, "Drill the mistakes: 3 puzzles").click();

  const [card, tally] = [shown(page, ".verdict"), shown(page, ".tally")];
  await expect(card).toContainText("2... Qh4 allowed a win of material");
  await drag(page, "a2", "a3");
  await expect(card).toContainText("a3 is not good enough");
  await type(page, "Nxh4");
  await button(page, "Next").click();
  await expect(tally).toContainText("0 of 3 solved");
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "black");
  await drag(page, "b8", "c6");
  await button(page, "Next").click();

  await expect(card).toContainText("missed a mate");
  await drag(page, "d2", "d8");
  await expect(card).toContainText("Rd8+ is rightThe reply is Rxd8.");
  await drag(page, "d1", "d8");
  await expect(tally).toContainText("2 of 3 solved");

  await page.reload();
  await expect(tally).toContainText("2 of 3 solved");
  await button(page, "Show the answer").click();
  await expect(card).toContainText("The answer is Nxh4");
  await button(page, "Next").click();
  await type(page, "Nxh4");
  await button(page, "Next").click();
  await button(page, "Start over").click();
  await expect(tally).toContainText("0 of 3 solved");
  await button(page, "The game").click();
  await expect(card).toContainText("2... Qh4??");
});

test("the queue can be stopped, and goes on after a reload", async ({ page }) => {
  // Without its network the engine cannot begin.
  await page.route("**/rocada.nnuez", () => undefined);
  await page.goto("/#review");
  await page.getByLabel(/Paste its PGN/).fill(GAMES);
  await button(page, "Review").click();
  await button(page, "Keep them all").click();
  await button(page, "Review all").click();
  await expect(rows(page)).toHaveText([/Being reviewed/, /To be reviewed/]);
  await button(page, "Stop").click();
  await expect(shown(page, ".queue")).toContainText("2 games to review");
  await button(page, "Review all").click();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await expect(rows(page)).toHaveText([/· Reviewed/, /· Reviewed/]);
});
