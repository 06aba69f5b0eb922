// The size, start, delays and speed of the last build, under Node and in Chromium.
// Run it on an idle machine. It reports figures and judges none.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { chromiumPath } from "./browsers.js";
import { ask, bench, builtEngine, POSITIONS } from "./uci.js";

/** @typedef {import("../package/engine.ts").Engine} Engine */

const RUNS = 5;
const DEPTH = 16;
/** Its subtrees are the largest, and so its pauses the rarest. */
const MANY_QUEENS = "kr6/nn6/1qQqQqQ1/2QqQqQ1/2qQqQq1/2qQq3/6NN/6RK w - - 0 1";

const [native, longGame] = process.argv.slice(2);
if (!native) {
  console.error("Usage: node web/scripts/measure.js NATIVE_ROCADA [PGN_OF_A_LONG_GAME]");
  process.exit(2);
}
const root = fileURLToPath(new URL("..", import.meta.url));
const server = await preview({ root, configFile: false, logLevel: "error" });
const browser = await chromium.launch({ executablePath: chromiumPath() });

/** @returns {Promise<Engine>} A Worker in a fresh profile. Its times include the way there and back. */
async function chromiumEngine() {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls?.local[0] ?? ""}LICENSE.txt`);
  await page.exposeFunction("hear", (/** @type {string} */ data) => engine.onmessage?.({ data }));
  await page.evaluate(
    `self.worker = new Worker("rocada.js"); worker.onmessage = (it) => hear(it.data)`,
  );
  /** @type {Engine} */
  const engine = {
    postMessage: (command) => void page.evaluate(`worker.postMessage(${JSON.stringify(command)})`),
    onmessage: null,
    onerror: null,
    terminate: () => void page.close(),
  };
  return engine;
}

/** The milliseconds since the newest Worker received its last byte. */
async function sinceDownload() {
  const worker = browser.contexts().at(-1)?.pages()[0]?.workers()[0];
  const ends = `performance.getEntriesByType("resource").map((it) => it.responseEnd)`;
  return Number(await worker?.evaluate(`performance.now() - Math.max(...${ends})`));
}

/** @type {Map<string, number[]>} */
const figures = new Map();

/** @type {(name: string, value: number) => void} */
const note = (name, value) => void figures.set(name, [...(figures.get(name) ?? []), value]);

/** @type {(name: string, engine: Engine, commands: string, last: RegExp) => Promise<void>} */
async function time(name, engine, commands, last) {
  const began = performance.now();
  await ask(engine, commands, last);
  note(`${name}, ms`, performance.now() - began);
}

/** Opens the game in Analyse and goes to its end. Each time runs until the result is painted. */
async function timePage(/** @type {string} */ path) {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`${server.resolvedUrls?.local[0] ?? ""}#analyse`);
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.getByRole("switch").uncheck();
  await page.getByRole("button", { name: "Open", exact: true }).click();
  /** @type {(name: string, act: () => Promise<void>, result: string) => Promise<void>} */
  const timeStep = async (name, act, result) => {
    const began = performance.now();
    await act();
    await page.waitForFunction((selector) => document.querySelector(selector) !== null, result);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    note(`Page: ${name}, ms`, performance.now() - began);
  };
  const picker = page.locator("input[type=file]");
  await timeStep("open the long game", () => picker.setInputFiles(path), ".moves .move");
  await timeStep("go to its end", () => page.keyboard.press("End"), ".moves [aria-current]");
  await page.close();
}

for (let run = 0; run < RUNS; run++) {
  const report = execFileSync(native, ["bench", "--depth", `${DEPTH}`], { encoding: "utf8" });
  const [, nodes, speed] = /(\d+) nodes (\d+) nps/.exec(report) ?? [];
  note("Native: bench nodes", Number(nodes));
  note("Native: nodes a second", Number(speed));

  for (const [host, start] of Object.entries({ Node: builtEngine, Chromium: chromiumEngine })) {
    const engine = await start();
    await time(`${host}: start to a move at depth 8`, engine, "go depth 8", /^bestmove/);
    if (host === "Chromium") note("Chromium: end of the download to it, ms", await sinceDownload());
    for (const fen of [MANY_QUEENS, ...POSITIONS.filter((_, index) => index % RUNS === run)]) {
      engine.postMessage("setoption name UCI_Chess960 value true");
      engine.postMessage(`position fen ${fen}\ngo infinite`);
      await sleep(150 + 300 * Math.random());
      await time(`${host}: isready in a search`, engine, "isready", /^readyok/);
      await sleep(50 * Math.random());
      await time(`${host}: stop`, engine, "stop", /^bestmove/);
    }
    const searched = await bench(engine, DEPTH);
    const ownSpeed = (1000 * searched.nodes) / searched.milliseconds;
    note(`${host}: bench nodes`, searched.nodes);
    note(`${host}: nodes a second`, ownSpeed);
    note(`${host}: percent of native speed`, (100 * ownSpeed) / Number(speed));
    engine.terminate();
  }
  if (longGame) await timePage(longGame);
}

for (const name of ["rocada.js", "rocada.wasmz", "rocada.nnuez"]) {
  note(`${name}, bytes`, statSync(`${root}dist/${name}`).size);
}
const rows = [...figures].map(([name, values]) => {
  const sorted = values.map(Math.round).sort((one, other) => one - other);
  const [least, median, most] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  return [name, { samples: sorted.length, least, median, most }];
});
console.log(`Node ${process.version}, Chromium ${browser.version()}`);
console.table(Object.fromEntries(rows));
await browser.close();
await server.close();
