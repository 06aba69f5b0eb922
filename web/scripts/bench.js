// `rocada bench` for the WebAssembly build: npm run bench [DEPTH]
// The speed is by the processor's time, so a busy machine hardly changes it.

import { bench, builtEngine } from "./uci.js";

const DEPTH = 16;

const engine = await builtEngine();
// V8 optimises the code while it runs, and that is not the engine's work.
await bench(engine, 12);
const before = process.cpuUsage();
const nodes = await bench(engine, Number(process.argv[2] ?? DEPTH));
const { user, system } = process.cpuUsage(before);
console.log(`${nodes} nodes ${Math.round((nodes * 1e6) / (user + system))} nps`);
engine.terminate();
