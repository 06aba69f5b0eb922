// What the bench and the tests say to an engine.

import { readFileSync } from "node:fs";

/** @typedef {import("../package/engine.ts").Engine} Engine */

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
 * The searches of `rocada bench`. Returns their nodes.
 * @param {Engine} engine
 * @param {number} depth
 * @returns {Promise<number>}
 */
export async function bench(engine, depth) {
  const positions = readFileSync(new URL("../../src/cli/bench.fen", import.meta.url), "utf8");
  engine.postMessage("setoption name UCI_AnalyseMode value true");
  engine.postMessage("setoption name UCI_Chess960 value true");
  let nodes = 0;
  for (const fen of positions.trim().split("\n")) {
    const commands = `ucinewgame\nposition fen ${fen}\ngo depth ${depth}`;
    const lines = await ask(engine, commands, /^bestmove/);
    nodes += Number(/ nodes (\d+)/.exec(lines.at(-2) ?? "")?.[1]);
  }
  return nodes;
}

/** @returns {Promise<Engine>} The engine of the last build. */
export async function builtEngine() {
  const built = /** @type {unknown} */ (
    await import(new URL("../dist/node.js", import.meta.url).href)
  );
  return /** @type {typeof import("../package/node.ts")} */ (built).createEngine();
}
