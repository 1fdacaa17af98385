// Times reading and solving the KAMI sample: by the server, and as WebAssembly in Node.

import { readFile } from "node:fs/promises";
import { fixture, startServer } from "./harness.js";
import { inWasm, overHttp, solve } from "./solvers.js";

const ROUNDS = 21;
const [server, file] = await Promise.all([startServer(), readFile(fixture("kami/screenshot.jpg"))]);
const sides = [overHttp(server.url), await inWasm()].map((ask) => ({ ask, times: [] }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { ask, times } of sides) {
    const start = performance.now();
    await solve(ask, "kami", file, {}, {});
    times.push(performance.now() - start);
  }
}
const [native, wasm] = sides.map(({ times }) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(
  `native ${native.toFixed(1)} ms, WebAssembly ${wasm.toFixed(1)} ms: ${(wasm / native).toFixed(2)} times`,
);
await server.stop();
