// The same requests to the server and, in Node, to the static site's WebAssembly.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { site } from "./harness.js";

export const overHttp = (url) => async (method, path, settings, body) => {
  const response = await fetch(`${url}api/${path}?${new URLSearchParams(settings)}`, {
    method,
    body,
  });
  return Buffer.from(await response.arrayBuffer());
};

export async function inWasm() {
  const source = await readFile(join(site, "solvers.js"), "base64");
  const { initSync, answer } = await import(`data:text/javascript;base64,${source}`);
  initSync({ module: await readFile(join(site, "solvers_bg.wasm")) });
  globalThis.report = () => true;
  return async (method, path, settings, body = new Uint8Array()) =>
    Buffer.from(answer(method, path, JSON.stringify(settings), body).bytes);
}

const lastLine = (bytes) => JSON.parse(bytes.toString().trim().split("\n").at(-1));

/** Reads a file and solves it. */
export async function solve(ask, kind, file, reading, solving) {
  const board = lastLine(await ask("POST", `puzzles/${kind}/read`, reading, file));
  return { board, ...lastLine(await ask("POST", `boards/${board.id}/solve`, solving)) };
}
