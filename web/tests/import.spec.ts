// Both sites are played by routes in the browser. No request leaves it.

import { expect, type Locator, type Page, type Route } from "@playwright/test";

import { button, downloaded, rows, shown, SITES, test, type, visit } from "./support.ts";

type Answer = Parameters<Route["fulfill"]>[0] | "no answer";

const MARKUP = "<img src=x onerror=alert(1)>";

function pgn(opponent: string, moves: string): string {
  return `[White "${opponent}"]\n[Black "Ann_1"]\n[Result "0-1"]\n\n${moves} 0-1\n`;
}

/** Returns the list of the addresses that get asked for. */
async function serve(page: Page, answer: (url: URL) => Answer): Promise<string[]> {
  const asked: string[] = [];
  await page.route(SITES, async (route) => {
    const request = route.request();
    expect(request.method()).toBe("GET");
    expect(request.headers().referer).toBeFalsy();
    asked.push(request.url());
    const answered = answer(new URL(request.url()));
    if (answered === "no answer") return route.abort();
    return route.fulfill({ headers: { "Access-Control-Allow-Origin": "*" }, ...answered });
  });
  return asked;
}

async function ask(page: Page, site: string, name: string): Promise<Locator> {
  const dialog = page.getByRole("dialog");
  if (!(await dialog.isVisible())) await button(page, "Import").click();
  await dialog.getByLabel(site).check();
  await dialog.getByLabel("10", { exact: true }).check();
  await dialog.getByLabel("User name").fill(name);
  await dialog.getByRole("button", { name: "Import" }).click();
  return dialog.getByRole("alert");
}

test.beforeEach(async ({ page }) => {
  await page.goto("/#games");
});

test("Lichess's games arrive once, are reviewed, and keep their notes", async ({ page }) => {
  const games = [
    pgn(MARKUP, `1. f3 { ${MARKUP} } e5 2. g4 Qh4#`),
    pgn("Bob", "1. e5"),
    pgn("Cy", "1. d4"),
  ];
  const body = games.map((pgn) => `${JSON.stringify({ pgn })}\n`).join("");
  const asked = await serve(page, () => ({ body, contentType: "application/x-ndjson" }));
  await ask(page, "Lichess", " @ann_1 ");
  await expect(page.locator("#opened")).toContainText("Imported 2 games. 1 could not be read.");
  expect(asked).toEqual([
    expect.stringMatching(/^https:\/\/lichess\.org\/api\/games\/user\/ann_1\?max=10&/),
  ]);
  await expect(shown(page, ".record")).toContainText("Ann_12 games: 2 won");

  await visit(page, "My games");
  await expect(rows(page)).toHaveText([/^<img src=x.*Reviewed/, /^Cy – Ann_1.*Reviewed/]);
  await rows(page).first().getByTitle("Analyse").click();
  await expect(page.locator("#board")).toHaveAttribute("data-orientation", "black");
  await expect(shown(page, ".comment")).toHaveText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
  await type(page, "h3");
  await visit(page, "My games");
  await ask(page, "Lichess", "Ann_1");
  await expect(page.locator("#opened")).toContainText("Imported 0 games. My games had 2 already.");
  await visit(page, "My games");
  await expect(rows(page)).toHaveCount(2);
  expect(await downloaded(page, "Export all")).toContain("(1. h3)");
});

test("Chess.com's months are read backwards, only as far as needed", async ({ page }) => {
  const root = "https://api.chess.com/pub/player/ann_1/games/";
  const asked = await serve(page, ({ pathname }) => {
    if (pathname.endsWith("archives"))
      return { json: { archives: ["2025/11", "2025/12", "2026/01"].map((it) => root + it) } };
    const month = pathname.slice(-2);
    const games = Array.from({ length: 7 }, (_, day) => ({
      pgn: pgn(`m${month}d${day}`, "1. e4"),
      rules: day === 3 ? "bughouse" : "chess",
      end_time: day,
    }));
    return { json: { games } };
  });
  await ask(page, "Chess.com", "Ann_1");
  await expect(page.locator("#opened")).toContainText("Imported 10 games.");
  expect(asked).toEqual(["archives", "2026/01", "2025/12"].map((page) => root + page));
  await visit(page, "My games");
  const days = ["01d6", "01d5", "01d4", "01d2", "01d1", "01d0", "12d6", "12d5", "12d4", "12d2"];
  await expect(rows(page).locator(".players")).toHaveText(days.map((day) => `m${day} – Ann_1`));
});

test("each failure is named, and a site that asks for a pause gets it", async ({ page }) => {
  const answers: Record<string, Answer> = {
    nobody: { status: 404 },
    fresh: { body: "" },
    broken: { status: 503 },
    garbled: { body: "<html>" },
    offline: "no answer",
    cut: { body: `${JSON.stringify({ pgn: pgn("Bob", "1. e4") })}\n{"pgn":"[Wh` },
    eager: { status: 429 },
  };
  const asked = await serve(page, ({ pathname }) => answers[pathname.split("/")[4] ?? ""] ?? {});
  await ask(page, "Lichess", "cut");
  await expect(page.locator("#opened")).toContainText("Imported 1 game. The import broke off");
  await visit(page, "My games");
  for (const [name, complaint] of [
    ["../../account", /only letters, digits/],
    ["nobody", /no such player/],
    ["fresh", /has no games there/],
    ["broken", /error 503/],
    ["garbled", /cannot be read/],
    ["offline", /cannot be reached/],
    ["eager", /try again in a minute/],
    ["nobody", /try again in \d+ s/],
  ] as const)
    await expect(await ask(page, "Lichess", name)).toHaveText(complaint);
  expect(asked).toHaveLength(Object.keys(answers).length);
});
