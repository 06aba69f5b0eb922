// The main jobs in a browser that Playwright cannot drive: WebKitGTK, or Firefox if BROWSER=firefox.

import { execFileSync, spawn } from "node:child_process";
import { pathToFileURL } from "node:url";

import { expect, test } from "@playwright/test";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";

import { NATIVE } from "./support.ts";

const PORT = 4818;
const { command, capabilities } =
  process.env.BROWSER === "firefox"
    ? { command: ["geckodriver", "--port", `${PORT}`], capabilities: { browserName: "firefox" } }
    : {
        command: ["WebKitWebDriver", `--port=${PORT}`],
        capabilities: {
          browserName: "MiniBrowser",
          "webkitgtk:browserOptions": { args: ["--automation"] },
        },
      };

const GAME = '[White "Ann"] [Black "Bob"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0';

let driver: WebDriver;
let endDriver: () => void;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  const { pid } = spawn("xvfb-run", ["-a", ...command], { detached: true, stdio: "ignore" });
  endDriver = () => pid && process.kill(-pid);
  const server = `http://127.0.0.1:${PORT}`;
  await expect(() => fetch(`${server}/status`)).toPass();
  driver = await new Builder().usingServer(server).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1280, height: 900 });
});

test.afterAll(async () => {
  try {
    await driver.quit();
  } finally {
    endDriver();
  }
});

/** The first one that is in sight, and that has `text` if that is given. */
const FIND = `return [...document.querySelectorAll(arguments[0])].find(
  (it) => it.checkVisibility() && (!arguments[1] || it.textContent === arguments[1]))`;

async function expectText(selector: string, pattern: RegExp): Promise<void> {
  const text = () => driver.executeScript<string>(`${FIND}?.textContent ?? ""`, selector);
  await expect.poll(text).toMatch(pattern);
}

async function click(text: string, selector = "button, a"): Promise<void> {
  await expect(async () => {
    await driver.findElement(By.js(FIND, selector, text)).click();
  }).toPass();
}

async function enter(selector: string, text: string): Promise<void> {
  await click("", selector);
  await driver.actions().sendKeys(text).perform();
}

/** For a board with White at the bottom. */
async function drag(from: string, to: string): Promise<void> {
  // The men must be drawn, and have come to rest.
  await driver.executeAsyncScript("requestAnimationFrame(arguments[0])");
  await expect.poll(() => driver.findElements(By.css("piece.anim"))).toEqual([]);
  const { x, y, width } = await driver.findElement(By.css("cg-board")).getRect();
  const centre = (square: string) => ({
    x: Math.round(x + ((square.charCodeAt(0) - 96.5) * width) / 8),
    y: Math.round(y + ((8.5 - Number(square[1])) * width) / 8),
  });
  await driver.actions().move(centre(from)).press().move(centre(to)).release().perform();
}

test("another browser plays, analyses, reviews, drills and keeps its games", async ({
  baseURL,
}) => {
  await driver.get(`${baseURL}/`);
  await click("Start the game");
  await drag("e2", "e4");
  await expectText(".moves", /^1e4\w+/);

  await driver.get(`${baseURL}/#analyse?fen=kbK5/pp6/1P6/8/8/8/8/R7_w`);
  await expectText(".engine .score", /#2/);
  await click("Set up");
  await drag("a1", "h1");
  await click("Analyse", "button");
  await enter(".move-field input", `Rh7${Key.ENTER}`);
  await expectText(".moves", /Rh7/);

  await driver.get(`${baseURL}/#review?pgn=${encodeURIComponent(GAME)}`);
  await expectText(".summary", /Blunder \?\?01/);
  await click("Next error");
  await click("Try again");
  await drag("b8", "c6");
  await expectText(".verdict", /Nc6 is right/);

  await driver.navigate().refresh();
  await click("My games");
  await expectText(".library ul", /Ann – Bob.*Reviewed.*Rh7.*Player – Rocada/);
  await click("Coach");
  await enter("select", `Bob${Key.ENTER}`);
  await click("Drill the mistakes: 2 puzzles");
  await expectText(".verdict", /allowed a win of material/);
  await drag("f3", "h4");
  await expectText(".tally", /1 of 2 solved/);
});

test("another browser runs the Worker, and the single file", async ({ baseURL }) => {
  await driver.get(`${baseURL}/#games`);
  const answer = await driver.executeAsyncScript<string>(`
    const worker = new Worker("rocada.js");
    worker.onmessage = ({ data }) => {
      if (data.startsWith("info depth 8")) worker.postMessage("stop");
      if (data.startsWith("bestmove")) arguments[0](data);
    };
    worker.postMessage("position startpos moves e2e4 e7e5 g1f3 d8h4\\ngo infinite");`);
  expect(answer).toMatch(/^bestmove f3h4/);

  const file = test.info().outputPath("page.html");
  execFileSync(NATIVE, ["annotate", "-", "--nodes", "5000", "--html", file], { input: GAME });
  await driver.get(pathToFileURL(file).href);
  await click("Next error");
  await click("Try again");
  await drag("b8", "c6");
  await expectText(".verdict", /Nc6 is right/);
});
