// Starts a build of the playground and a headless browser, and has the moves that the tests share.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const fixture = (path) => inProject(`fixtures/${path}`);

/** `PLAYGROUND` names the server and `SITE` the static site's folder, if they are not in the usual places. */
export const program = process.env.PLAYGROUND ?? inProject("target/debug/examples/playground");
export const site = process.env.SITE ?? inProject("target/site");
/** `BUILD` is `served` or `static`, and `SCREEN` is `desktop` or `phone`. */
export const isStatic = process.env.BUILD === "static";
export const isPhone = process.env.SCREEN === "phone";

const SCREEN = isPhone
  ? { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true }
  : { viewport: { width: 1280, height: 860 } };
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const onPath = (name) => execFileSync("which", [name]).toString().trim();

export async function startServer(port = "0") {
  const server = spawn(program, ["--port", port, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: line.match(/http:\S+/)[0], stop: () => server.kill() && once(server, "exit") };
}

/** A host that knows nothing of the site, and has it under a path. */
export async function startHost() {
  const host = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const file =
      url.startsWith("/some/path/") && (await readFile(join(site, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, {
      "Content-Type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(file || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${host.address().port}/some/path/`,
    stop: () => host.close().closeAllConnections(),
  };
}

/** Keeps each reply that the page parses, whichever transport brought it. */
function recordReplies() {
  const { json } = Response.prototype;
  window.replies = [];
  Response.prototype.json = async function () {
    const reply = await json.call(this);
    window.replies.push(structuredClone(reply));
    return reply;
  };
}

export async function launch() {
  let server = await (isStatic ? startHost() : startServer());
  const { url } = server;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu"],
  });
  return {
    url,
    async restart() {
      await server.stop();
      server = await startServer(new URL(url).port);
    },
    /** A tab at a place such as `kami/solve`. `faults` gathers what must never happen in it. */
    async open(place, { beforeLoad, ...options } = {}) {
      const context = await browser.newContext({ ...SCREEN, ...options });
      await context.addInitScript(recordReplies);
      if (beforeLoad) await context.addInitScript(beforeLoad);
      context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30000));
      const page = await context.newPage();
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
    /** Waits until just so many searches run on the server, if there is one. */
    async running(wanted) {
      if (isStatic) return;
      for (let tries = 0; tries < 300; tries++) {
        if ((await (await fetch(`${url}api/searches`)).json()).running === wanted) return;
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      assert.fail(`there were never ${wanted} searches running`);
    },
    async close() {
      await browser.close();
      await server.stop();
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
        await page.context().close();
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

/** Does `action`, and gives the next reply that has this `field`. */
export async function replyTo(page, field, action) {
  const from = await page.evaluate(() => window.replies.length);
  await action();
  const find = ([from, field]) => window.replies.slice(from).find((reply) => field in reply);
  const reply = await (await page.waitForFunction(find, [from, field])).jsonValue();
  if (field === "overlay") await settled(page);
  return reply;
}

export async function upload(page, file) {
  await page.locator("input[type=file]").first().setInputFiles(file);
  await settled(page);
}

export async function type(page, text) {
  await upload(page, { name: "typed.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Clicks the middle of a target in the first picture, whose plane is `size`. */
export async function clickTarget(page, size, { corners }, options = {}) {
  const plane = page.locator(".plane:visible").first();
  const { width, height } = await plane.boundingBox();
  const share = (axis) =>
    corners.reduce((sum, at) => sum + at[axis], 0) / corners.length / size[axis];
  await plane.click({ position: { x: share(0) * width, y: share(1) * height }, ...options });
}

export const figure = (label) => `.figure:has(> span:text-is("${label}")) strong`;

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Drags from one point of the screen to another. */
export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** Waits until all of an element is on the screen. */
export function onScreen(page, selector) {
  return page.waitForFunction((selector) => {
    const area = document.querySelector(selector)?.getBoundingClientRect();
    return area?.height > 0 && area.top >= 0 && area.bottom <= innerHeight;
  }, selector);
}
