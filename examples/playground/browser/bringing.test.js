import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtemp, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  clickTarget,
  drawing,
  fixture,
  isStatic,
  paste,
  press,
  program,
  replyTo,
  settled,
  shown,
  suite,
  tab,
  type,
  upload,
} from "./harness.js";

const { playground, it } = await suite({ test, after });

test("a port that is in use is named", { skip: isStatic }, () => {
  const { port } = new URL(playground.url);
  const second = spawnSync(program, ["--port", port, "--no-open"], { encoding: "utf8" });
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`port ${port} is in use`));
});

for (const kind of ["kami", "color-flood", "tangram", "akari", "amado"]) {
  it(`${kind} generates a puzzle`, kind, async (page) => {
    const sample = await drawing(page);
    await page.getByLabel("Seed").fill("77");
    await press(page, "Generate");
    await shown(page, ".name", "Seed 77");
    assert.notEqual(await drawing(page), sample);
  });
}

for (const [kind, file, cell] of [
  ["kami", "kami/screenshot.jpg", 145],
  ["color-flood", "color-flood/screenshot.png", 77],
]) {
  it(`a click corrects a cell of ${kind}, and is undone`, kind, async (page) => {
    const read = (action) => replyTo(page, "overlay", action);
    const before = await read(() => upload(page, fixture(file)));
    assert.match(await drawing(page), /<image /);
    const { picture, targets, colors, swatches } = before.overlay;
    const wanted = (colors[cell] + 2) % swatches.length;
    await press(page, swatches[wanted].label);
    const corrected = await read(() => clickTarget(page, picture.size, targets[cell]));
    assert.deepEqual(corrected.overlay.colors, colors.with(cell, wanted));
    const undone = await read(() => press(page, "Undo (1 correction)"));
    assert.equal(undone.text, before.text);
  });
}

it(
  "a doubtful cell is warned of, and the picture stays put when it is corrected",
  "color-flood",
  async (page) => {
    const file = fixture("color-flood/screenshot.png");
    const { overlay } = await replyTo(page, "overlay", () => upload(page, file));
    assert.doesNotMatch(overlay.picture.svg, /#ff00ff/);
    const stain = async ([bytes, [[left, top], , [right, bottom]]]) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen.drawImage(picture, 0, 0);
      pen.fillStyle = "#00f";
      pen.fillRect(left, top, right - left, (bottom - top) / 2);
      return [...new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())];
    };
    const stained = await page.evaluate(stain, [
      [...(await readFile(file))],
      overlay.targets[77].corners,
    ]);
    await upload(page, {
      name: "stained.png",
      mimeType: "image/png",
      buffer: Buffer.from(stained),
    });
    await shown(page, ".warnings", "row 7, column 6");
    assert.match(await drawing(page), /#ff00ff/);

    await press(page, overlay.swatches[overlay.colors[77]].label);
    const plane = page.locator(".plane").first();
    await plane.scrollIntoViewIfNeeded();
    const before = await plane.boundingBox();
    await replyTo(page, "overlay", () =>
      clickTarget(page, overlay.picture.size, overlay.targets[77]),
    );
    assert.equal(await page.locator(".warnings li").count(), 0);
    assert.deepEqual(await plane.boundingBox(), before);
  },
);

it("a link can be pasted, and a file dropped", "akari", async (page) => {
  await paste(page, "https://puzz.link/p?akari/5/3/m2.g1bg");
  await shown(page, ".facts", "3 × 5");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["2x2:d"], "крошка 1.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shown(page, ".facts", "2 × 2");
  await shown(page, ".name", "крошка 1.txt");
});

it("a tangram takes a mode and an area", "tangram", async (page) => {
  await type(page, "outline 0,0 0,6 10,6 10,0");
  await page.locator(".refusal, .facts").first().waitFor();
  await page.getByLabel("Mode", { exact: true }).first().selectOption("thirteen");
  if (await page.locator(".refusal").count()) await press(page, "Try again with these");
  await shown(page, ".facts", "60 cells");
  await page.getByLabel("Area").fill("15");
  await page.keyboard.press("Enter");
  await shown(page, ".facts", "15 cells");
});

it("any puzzle of a file can be chosen", "color-flood", async (page) => {
  await upload(page, fixture("color-flood/medium.txt"));
  const first = await drawing(page);
  await page.getByLabel("Puzzle in the file").fill("10");
  await replyTo(page, "overlay", () => page.keyboard.press("Tab"));
  await settled(page);
  assert.notEqual(await drawing(page), first);
});

it("a bad puzzle does not hide the others of its file", "akari", async (page) => {
  await type(page, "2x2:z\n2x3:f\n");
  await shown(page, ".refusal .alert", "Puzzle 1 of 2");
  await page.locator(".refusal").getByLabel("Puzzle in the file").fill("2");
  await page.keyboard.press("Enter");
  await shown(page, ".facts", "3 × 2");
});

it("a refused file and a slipped click lose nothing", "color-flood", async (page) => {
  await type(page, "rgb\ngbr\nbrg\n");
  await tab(page, "Play");
  await page.locator(".palette").waitFor();
  for (const color of "gbr") await page.keyboard.press(color);
  await shown(page, ".standing", /Moves\s*3/);
  await page.locator(".tabs a").nth(1).dragTo(page.locator(".stage"));
  await tab(page, "Puzzle");
  assert.equal(await page.locator(".refusal").count(), 0);
  await type(page, "not a puzzle");
  await shown(page, ".refusal .alert", "was not read");
  await page.goBack();
  await shown(page, ".standing", /Moves\s*3/);
});

it("names and messages stay text", "akari", async (page) => {
  const name = "<b>bold<b> & <i>.txt";
  await upload(page, { name, mimeType: "text/plain", buffer: Buffer.from("3x1:a<b>") });
  assert.match(await shown(page, ".refusal .alert", name), /`<`/);
  await upload(page, { name, mimeType: "text/plain", buffer: Buffer.from("2x2:d") });
  await shown(page, ".name", name);
  assert.equal(await page.locator("main b, main i").count(), 0);
});

it(
  "bad and huge files get the library's message, and the next one is read",
  "kami",
  async (page) => {
    await upload(page, fixture("tangram/figure.png"));
    await shown(page, ".refusal .alert", "KAMI 2 board");
    const folder = await mkdtemp(join(tmpdir(), "playground-"));
    try {
      const huge = join(folder, "huge.txt");
      await writeFile(huge, "");
      await truncate(huge, 3 * 2 ** 30);
      await upload(page, huge);
      await shown(page, ".refusal .alert", "64 MiB");
    } finally {
      await rm(folder, { recursive: true });
    }
    await upload(page, fixture("kami/screenshot.jpg"));
    await shown(page, ".facts", "9 moves allowed");
  },
);

for (const place of ["tangram", "kami/solve", "amado/compare", "amado/play"]) {
  const narrow = { viewport: { width: 360, height: 700 } };
  const fits = async (page) => {
    await page.locator(".card").first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  };
  it(`${place} fits a narrow window`, place, fits, narrow);
}
