// What only the static site must meet: its size, the native answers, and a second browser.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { fixture, onPath, site, startHost, startServer } from "./harness.js";
import { inWasm, overHttp, solve } from "./solvers.js";

const server = await startServer();
after(server.stop);
const [native, wasm] = [overHttp(server.url), await inWasm()];

test("the download is at most 2.5 MB, compressed", async (t) => {
  let bytes = 0;
  for (const name of await readdir(site))
    bytes += gzipSync(await readFile(join(site, name)), { level: 9 }).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 2.5e6);
});

for (const [kind, name, reading, solving] of [
  ["kami", "screenshot.jpg", {}, { nodes: "1000000" }],
  ["kami", "boards.txt", {}, { nodes: "2000", algorithm: "astar:color-distance" }],
  ["color-flood", "screenshot.png", {}, { nodes: "1000000" }],
  ["color-flood", "large.txt", {}, { nodes: "3000" }],
  ["tangram", "figure.png", {}, { nodes: "1000000" }],
  ["tangram", "figure.png", { mode: "any" }, { nodes: "300000" }],
  ["tangram", "boards.txt", {}, { nodes: "1000000" }],
  ["akari", "hard-100.txt", {}, { nodes: "1000000" }],
  ["amado", "sample.txt", {}, { nodes: "3000000" }],
  ["amado", "levels.txt", { number: "8" }, { nodes: "3000000" }],
  ["amado", "large.txt", {}, { nodes: "500000" }],
]) {
  test(`${kind} ${name} ${JSON.stringify(reading)} has the native answer`, async () => {
    const file = await readFile(fixture(`${kind}/${name}`));
    const known = async (ask) => {
      const { board, summary, run } = await solve(ask, kind, file, reading, solving);
      const { expanded, generated } = summary.work;
      const sheet = (await ask("GET", `runs/${run}/sheet.svg`, {})).toString();
      return {
        text: board.text,
        verdict: summary.verdict,
        score: summary.path?.score,
        expanded,
        generated,
        sheet,
      };
    };
    assert.deepEqual(await known(wasm), await known(native));
  });
}

// Playwright drives only its own build of Firefox.
test("Firefox solves, cancels and keeps its work", async (t) => {
  const host = await startHost();
  t.after(host.stop);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const find = (selector, text) =>
    [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
  const shown = (selector, text) => page.waitForFunction(find, { polling: 100 }, selector, text);
  const press = async (text) =>
    (await shown("a, button:enabled", text)).evaluate((each) => each.click());

  await page.goto(`${host.url}#kami`);
  await press("Solve it");
  await shown(".verdict.proven", "9 moves");
  await press("Amado");
  await press("8 × 8");
  await shown(".name", "8 × 8");
  await page.reload();
  await shown(".name", "8 × 8");
  await press("Solve it");
  await shown(".best", "Best so far");
  await press("Cancel");
  const verdict = await shown(".verdict.found", "not proven");
  assert.match(await verdict.evaluate((each) => each.textContent), /canceled/);
});
