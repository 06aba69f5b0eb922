import { expect } from "@playwright/test";

import { button, downloaded, drag, shown, test, type } from "./support.ts";

test("a blunder is explained, and can be tried again", async ({ page }) => {
  await page.goto("/#review");
  const field = page.getByLabel(/Paste its PGN/);
  await field.fill("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
  await button(page, "Review").click();
  await expect(field).toHaveAccessibleDescription("There is no move to review.");
  await field.fill("1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0");
  await button(page, "Review").click();
  await expect(page.getByRole("row", { name: /Blunder/ })).toHaveText(/01$/);
  await expect(shown(page, ".graph .dot.blunder")).toHaveCount(1);

  const card = shown(page, ".verdict");
  const reason = "It leaves the queen to be taken";
  await button(page, "Next error").click();
  await expect(card).toContainText(`Blunder. ${reason}: 3. Nxh4.`);
  await button(page, "Better").click();
  await expect(card.locator("[aria-current=true]")).toHaveText(/^2\.\.\./);

  await button(page, "Try again").click();
  await drag(page, "d8", "g5");
  await expect(card).toContainText(`Not that either. ${reason}.`);
  await type(page, "Nc6");
  await expect(card).toContainText(/Right|Good/);

  await shown(page, ".graph").click({ position: { x: 80, y: 20 } });
  await expect(card.getByRole("heading")).toContainText("1. e4");
  await page.reload();
  expect(await downloaded(page)).toMatch(/Qh4(\?\?| \$4)[^}]*Blunder/);
  await button(page, "Analyse").click();
  await expect(shown(page, ".moves")).toContainText(reason);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 } });

  test("the board is in sight with the buttons of an error", async ({ page }) => {
    await page.goto("/#review");
    await page.getByLabel(/Paste its PGN/).fill("1. f3 e5 2. g4 Qh4#");
    await button(page, "Review").click();
    await shown(page, ".moves .blunder").last().click();
    await page.evaluate(() => scrollTo(0, 0));
    for (const part of [
      page.locator("cg-board"),
      button(page, "Try again"),
      button(page, "Next error"),
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
  });
});
