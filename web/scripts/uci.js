// What the measurements and the tests say to an engine.

import { readFileSync } from "node:fs";

/** @typedef {import("../package/engine.ts").Engine} Engine */

const BENCH = new URL("../../src/cli/bench.fen", import.meta.url);
export const POSITIONS = readFileSync(BENCH, "utf8").trim().split("\n");

/**
 * Sends `commands`, and collects the lines up to the first that matches `last`.
 * @param {Engine} engine
 * @param {string} commands
 * @param {RegExp} last
 * @returns {Promise<string[]>}
 */
export function ask(engine, commands, last) {
  return new Promise((resolve) => {
    /** @type {string[]} */
    const lines = [];
    engine.onmessage = ({ data }) => {
      lines.push(data);
      if (last.test(data)) resolve(lines);
    };
    engine.postMessage(commands);
  });
}

/**
 * The searches of `rocada bench`.
 * @param {Engine} engine
 * @param {number} depth
 * @returns {Promise<{ nodes: number, milliseconds: number }>}
 */
export async function bench(engine, depth) {
  engine.postMessage("setoption name UCI_AnalyseMode value true");
  engine.postMessage("setoption name UCI_Chess960 value true");
  const total = { nodes: 0, milliseconds: 0 };
  for (const fen of POSITIONS) {
    const commands = `ucinewgame\nposition fen ${fen}\ngo depth ${depth}`;
    const lines = await ask(engine, commands, /^bestmove/);
    total.nodes += Number(/ nodes (\d+)/.exec(lines.at(-2) ?? "")?.[1]);
    total.milliseconds += Number(/ time (\d+)/.exec(lines.at(-2) ?? "")?.[1]);
  }
  return total;
}

/** @returns {Promise<Engine>} The engine of the last build. */
export async function builtEngine() {
  const built = /** @type {unknown} */ (
    await import(new URL("../dist/node.js", import.meta.url).href)
  );
  return /** @type {typeof import("../package/node.ts")} */ (built).createEngine();
}
