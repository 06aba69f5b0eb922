import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { crc32, gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";

import { ask, bench, builtEngine } from "../scripts/uci.js";
import { NATIVE } from "./support.ts";

function run(
  command: string,
  args: string[],
  options: { cwd?: string; input?: string } = {},
): string {
  return execFileSync(command, args, { encoding: "utf8", stdio: "pipe", ...options });
}

function nodesOf(lines: string[]): number {
  return Number(/ nodes (\d+)/.exec(lines.at(-2) ?? "")?.[1]);
}

test("the bench count is the native one", async () => {
  const native = /^(\d+) nodes/m.exec(run(NATIVE, ["bench", "--depth", "9"]))?.[1];
  const engine = await builtEngine();
  expect((await bench(engine, 9)).nodes).toBe(Number(native));
  engine.terminate();
});

/** A network's file of version 1, with one king bucket and arbitrary small weights. */
function plainNetwork(width: number): Buffer {
  const [men, outputs] = [768, 8];
  const words = (...numbers: number[]): Buffer => Buffer.from(Uint32Array.from(numbers).buffer);
  const outputLength = (men + 1) * width + outputs * (2 * width + 1);
  const noise = createHash("shake128", { outputLength }).digest();
  const content = Buffer.concat([
    Buffer.from("ROCADANN"),
    words(1, width, outputs),
    Buffer.alloc(32),
    Buffer.from(Int16Array.from(noise, (byte) => ((byte - 128) >> 2) | 1).buffer),
  ]);
  return Buffer.concat([content, words(crc32(content))]);
}

test("a plain network, with kernels of its own, searches as it does natively", () => {
  const path = (name: string): string => test.info().outputPath(name);
  const network = plainNetwork(128);
  writeFileSync(path("plain.nnue"), network);
  writeFileSync(path("rocada.nnuez"), gzipSync(network));
  for (const name of ["rocada.js", "rocada.wasmz"]) copyFileSync(`dist/${name}`, path(name));
  const search = "setoption name UCI_AnalyseMode value true\ngo depth 8\n";
  const native = run(NATIVE, [], {
    input: `uci\nsetoption name EvalFile value ${path("plain.nnue")}\n${search}`,
  });
  const web = run("node", [path("rocada.js")], { input: search });
  const ending = (output: string): string[] =>
    output
      .replace(/ (nps|time) \d+/g, "")
      .trim()
      .split("\n")
      .slice(-2);
  expect(ending(web)).toEqual(ending(native));
  expect(nodesOf(ending(web))).toBeGreaterThan(1000);
});

test("the table is kept between searches, and bad options do no harm", async () => {
  const engine = await builtEngine();
  const options = ["Threads value 8", "EvalFile value a", "SyzygyPath value b"];
  const complaints = await ask(
    engine,
    `${options.map((it) => `setoption name ${it}\n`).join("")}isready`,
    /readyok/,
  );
  expect(complaints.join("\n")).toMatch(/^.*network a.*\n.*Syzygy.*\nreadyok$/);
  engine.postMessage("setoption name UCI_AnalyseMode value true");
  const first = nodesOf(await ask(engine, "go depth 12", /^bestmove/));
  expect(nodesOf(await ask(engine, "go depth 12", /^bestmove/))).toBeLessThan(first);
  expect(nodesOf(await ask(engine, "ucinewgame\ngo depth 12", /^bestmove/))).toBe(first);
  engine.terminate();
});

test("it is a program under Node", () => {
  const input = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 4\nisready\n";
  expect(run("node", ["dist/rocada.js"], { input })).toMatch(/uciok\n.*bestmove d8h4\n/s);
});

test("a Worker hears stop and isready while it searches or waits", async ({ page }) => {
  await page.goto("/LICENSE.txt");
  const heard = await page.evaluate(async () => {
    const worker = new Worker("rocada.js");
    const say = (command: string, awaited: string): Promise<string> =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<string>) => {
          if (data.startsWith(awaited)) resolve(data.split(" ")[0] ?? "");
        };
        worker.postMessage(command);
      });
    return [
      String(crossOriginIsolated),
      await say("uci", "uciok"),
      await say("go infinite", "info depth 10"),
      await say("isready", "readyok"),
      await say("stop", "bestmove"),
      await say("go mate 30\nisready", "readyok"),
      await say("stop", "bestmove"),
      await say("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo infinite", "info depth 0"),
      await say("stop", "bestmove"),
    ];
  });
  expect(heard.join(" ")).toBe("false uciok info readyok bestmove readyok bestmove info bestmove");
});

test("a Worker answers as stockfish.js does, from the folder that the site names", async ({
  page,
}) => {
  await page.context().route(/\/rocada\.(wasmz|nnuez)$/, (route) => {
    const [, folder, name] = new URL(route.request().url()).pathname.split("/");
    return route.fulfill(folder === "my-engine" ? { path: `dist/${name}` } : { status: 404 });
  });
  await page.goto("/LICENSE.txt");
  const heard = await page.evaluate(
    () =>
      new Promise<string[]>((resolve, reject) => {
        const [worker, lines] = [new Worker("rocada.js#/my-engine"), [] as string[]];
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.onmessage = ({ data }: MessageEvent<string>) => {
          lines.push(data);
          if (data.startsWith("bestmove")) resolve(lines);
        };
        worker.postMessage("eval\nposition fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo depth 1");
      }),
  );
  expect(heard).toContainEqual(expect.stringMatching(/^Final evaluation: [+-]\d+\.\d\d/));
  expect(heard.at(-1)).toBe("bestmove (none)");
});

test("the package works in an empty project: types, Node and Vite", async ({ page }, info) => {
  const root = info.outputPath("project");
  mkdirSync(root);
  const write = (name: string, text: string): void => writeFileSync(`${root}/${name}`, text);
  const program = (show: string): string => `import { createEngine } from "rocada";
    const engine = createEngine();
    engine.onmessage = ({ data }) => {
      if (data.startsWith("bestmove")) { ${show}; engine.terminate(); }
    };
    engine.postMessage("position startpos moves f2f3 e7e5 g2g4\\ngo depth 3");`;
  write("package.json", '{ "type": "module" }');
  write("node.js", program("console.log(data)"));
  write("main.ts", program("document.title = data"));
  write("index.html", '<script type="module" src="./main.ts"></script>');
  const archive = run("npm", ["pack", "--silent", "--pack-destination", root]).trim();
  run("npm", ["install", "--offline", `./${archive}`], { cwd: root });

  run("node_modules/.bin/tsc", [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    `${root}/main.ts`,
  ]);
  expect(run("node", ["node.js"], { cwd: root })).toBe("bestmove d8h4\n");
  expect(run("node_modules/.bin/rocada", [], { cwd: root, input: "isready\n" })).toBe("readyok\n");

  const config = { root, configFile: false, logLevel: "error" } as const;
  // First, since a build leaves this process in production mode.
  const development = await (await createServer(config)).listen();
  await build(config);
  // Vite 6 and 7 lose the engine's files if the entry is bundled into their cache.
  page.on("request", (request) => expect(request.url()).not.toContain("/.vite/deps/"));
  for (const server of [development, await preview(config)]) {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await expect(page).toHaveTitle("bestmove d8h4");
    await server.close();
  }
});
