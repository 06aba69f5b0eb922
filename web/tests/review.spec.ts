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
  await expect(card).toContainText(`Qg5 is not good enough${reason}: 3. Nxg5.`);
  await type(page, "Nc6");
  await expect(card).toContainText("Nc6 is right");

  await shown(page, ".graph").click({ position: { x: 80, y: 20 } });
  await expect(card.getByRole("heading")).toContainText("1. e4");
  await page.reload();
  expect(await downloaded(page)).toMatch(/Qh4(\?\?| \$4)[^}]*Blunder/);
  await button(page, "Analyse").click();
  await expect(shown(page, ".moves")).toContainText(reason);
});

test("a review goes on from where a reload found it, to the same end", async ({ page }) => {
  const game = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 Nxe5 Nxe5";
  // Only the first part gets into the database, as if the tab had been closed then.
  await page.addInitScript(() => {
    const put = Reflect.get(IDBObjectStore.prototype, "put") as (...all: unknown[]) => unknown;
    const isFirstVisit = location.hash.includes("pgn");
    Reflect.set(
      IDBObjectStore.prototype,
      "put",
      function (this: IDBObjectStore, ...all: unknown[]) {
        const key = String(all[1]);
        if (key.includes("report"))
          document.body.dataset.written = `${document.body.dataset.written ?? ""} ${key.slice(-6)}`;
        if (isFirstVisit && /(report|18)$/.test(key))
          throw new DOMException("", "QuotaExceededError");
        return put.apply(this, all);
      },
    );
  });
  await page.goto(`/#review?pgn=${game}`);
  await expect(page.locator("#unsaved")).toBeVisible();
  const whole = await downloaded(page);
  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await expect(page.locator("body")).toHaveAttribute("data-written", " 000018 report");
  expect(await downloaded(page)).toBe(whole);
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
