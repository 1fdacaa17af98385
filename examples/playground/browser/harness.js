// Starts the playground and a headless Chromium, and has the moves that the tests share.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const fixture = (path) => inProject(`fixtures/${path}`);

/** `PLAYGROUND` and `CHROMIUM` name the programs, if they are not in the usual places. */
export async function launch() {
  const program = process.env.PLAYGROUND ?? inProject("target/debug/examples/playground");
  const server = spawn(program, ["--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const url = line.match(/http:\S+/)[0];
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--disable-gpu"],
  });
  return {
    url,
    program,
    /** A tab at a place such as `kami/solve`. `faults` gathers what must never happen in it. */
    async open(place, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on(
        "console",
        (entry) => /Content Security/.test(entry.text()) && page.faults.push(entry.text()),
      );
      page.on("request", (request) => {
        const isOwn = [url, "data:", "blob:"].some((start) => request.url().startsWith(start));
        if (!isOwn) page.faults.push(`asked for ${request.url()}`);
      });
      await page.goto(`${url}#${place}`);
      await page.locator(".card").first().waitFor();
      if (!place.includes("/")) await settled(page);
      else await page.locator(`.tabs [aria-current=true][href="#${place}"]`).waitFor();
      return page;
    },
    /** Waits until just so many searches run. */
    async running(wanted) {
      for (let tries = 0; tries < 300; tries++) {
        if ((await (await fetch(`${url}api/searches`)).json()).running === wanted) return;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      assert.fail(`there were never ${wanted} searches running`);
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

/** Makes `it(name, place, body)`: a test that gets a tab of its own. */
export async function suite({ test, after }) {
  const playground = await launch();
  after(() => playground.close());
  const it = (name, place, body, options) =>
    test(name, async () => {
      const page = await playground.open(place, options);
      try {
        await body(page);
        assert.deepEqual(page.faults, []);
      } finally {
        await page.close();
      }
    });
  return { playground, it };
}

export const settled = (page) => page.locator("[aria-busy=false]").waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits for an element with that text, and gives all of its text. */
export const shown = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().innerText();

/** The SVG in the first picture under `selector`. */
export async function drawing(page, selector = ".stage") {
  return decodeURIComponent(await page.locator(`${selector} img[src]`).first().getAttribute("src"));
}

/** Does `action`, and gives the reply to the request that it makes to `route`. */
export async function replyTo(page, route, action) {
  const [response] = await Promise.all([page.waitForResponse(route), action()]);
  return response.json();
}

export async function upload(page, file) {
  await page.locator("input[type=file]").setInputFiles(file);
  await settled(page);
}

export async function type(page, text) {
  await upload(page, { name: "typed.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Clicks the middle of a target in the first picture, whose plane is `size`. */
export async function clickTarget(page, size, { corners }, options = {}) {
  const plane = page.locator(".plane").first();
  const { width, height } = await plane.boundingBox();
  const share = (axis) =>
    corners.reduce((sum, at) => sum + at[axis], 0) / corners.length / size[axis];
  await plane.click({ position: { x: share(0) * width, y: share(1) * height }, ...options });
}
