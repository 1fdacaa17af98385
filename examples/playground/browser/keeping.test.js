import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import {
  clickTarget,
  drag,
  drawing,
  figure,
  fixture,
  isStatic,
  onScreen,
  paste,
  press,
  replyTo,
  settled,
  shown,
  suite,
  tab,
  type,
  upload,
} from "./harness.js";

const { playground, it } = await suite({ test, after });

const read = (page, action) => replyTo(page, "overlay", action);
const moves = (page, count) => shown(page, figure("Moves"), new RegExp(`^${count}$`));
const typed = (page) => page.getByLabel("The puzzle as text");

async function playTwoMoves(page) {
  await type(page, "rgbr\ngbrg\nbrgb\n");
  await type(page, "a refusal must not interrupt the game");
  await tab(page, "Play");
  await page.locator(".game").waitFor();
  for (const color of "gb") await page.keyboard.press(color);
  await moves(page, 2);
}

it(
  "a picture, its corrections and a half-typed text outlast a reload",
  "color-flood",
  async (page) => {
    const { overlay } = await read(page, () => upload(page, fixture("color-flood/screenshot.png")));
    const { text } = await read(page, () =>
      clickTarget(page, overlay.picture.size, overlay.targets[77]),
    );
    await page.getByText("Type or edit").click();
    await typed(page).fill("half");
    await read(page, () =>
      page.getByLabel("The flood starts", { exact: true }).selectOption("top-left"),
    );
    await page.reload();
    await shown(page, ".name", "screenshot.png");
    assert.equal(await typed(page).inputValue(), "half");
    assert.equal(
      await page.evaluate(() => window.replies.findLast((reply) => reply.text).text),
      text,
    );
  },
);

it("a game outlasts a reload, a second tab and a restart", "color-flood", async (page) => {
  await playTwoMoves(page);
  await page.reload();
  await moves(page, 2);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await moves(second, 2);
  if (!isStatic) await playground.restart();
  await page.keyboard.press("r");
  await moves(page, 3);
});

it("a stray paste and a restart can be undone", "color-flood", async (page) => {
  await playTwoMoves(page);
  await paste(page, "12\n21\n");
  await shown(page, ".name", "Pasted text");
  await press(page, "Undo that");
  await shown(page, ".name", "typed.txt");
  await tab(page, "Play");
  await moves(page, 2);
  await press(page, "Restart");
  await moves(page, 0);
  await page.keyboard.press("u");
  await moves(page, 2);
});

it("leaving Amado's game, and seeing its solution, can be undone", "amado/play", async (page) => {
  await page.getByRole("button", { name: "High precision" }).click();
  await shown(page, figure("Clicks"), "0");
  await onScreen(page, ".arrows");
  const board = await drawing(page);
  await page.keyboard.press("Escape");
  await press(page, "Undo that");
  await shown(page, figure("Clicks"), "0");
  assert.equal(await drawing(page), board);
  await page.keyboard.press("c");
  await press(page, "See the solution");
  await shown(page, ".caption", "Step 1 of");
  await press(page, "Undo that");
  await page.waitForFunction(() => document.querySelector(".undo").textContent.includes("is back"));
  await tab(page, "Play");
  await shown(page, ".ending", /Victory!.*with the auto-complete/);
});

it("a reload gives back none of Amado's time", "amado/play", async (page) => {
  await page.getByLabel("Seconds a row").fill("0");
  await page.getByRole("button", { name: "This puzzle" }).click();
  await shown(page, figure("Time"), /0:0[2-9]/);
  await page.reload();
  assert.doesNotMatch(await shown(page, figure("Time"), /\d/), /0:0[01]/);
});

it("a text puzzle is shared as an address, and stays text", "akari", async (page) => {
  await type(page, "5x3:g2Ba11c");
  await page.getByText("Share it as").click();
  const address = await page.getByLabel("Address").inputValue();
  const other = await playground.open("kami");
  await other.goto(address);
  await shown(other, ".facts", "3 × 5");
  await other.goto(`${playground.url}#akari/puzzle?text=3x1:a<b>`);
  await shown(other, ".refusal .alert", "`<`");
  assert.equal(await other.locator("main b").count(), 0);
  await other.context().close();
});

it("the controls show what is solved, and no setting leaks", "color-flood", async (page) => {
  const start = page.locator(".reading").getByLabel("The flood starts");
  await type(page, "rgb\ngbr\nbrg\n");
  await type(page, "not a puzzle");
  await onScreen(page, ".refusal .alert");
  assert.match((await read(page, () => start.selectOption("center"))).text, /^start 1 1/);
  await shown(page, ".name", "typed.txt");
  const { text, editor, picture } = await read(page, () => type(page, "rg\ngb\n"));
  assert.deepEqual([text.slice(0, 9), await start.inputValue()], ["start 0 0", ""]);
  assert.match(
    (await read(page, () => clickTarget(page, picture.size, editor.targets[1]))).text,
    /^start 0 1/,
  );
  assert.equal(await start.locator(":checked").innerText(), "row 1, column 2");
});

it("a field that is out of its range is put back, and says so", "color-flood", async (page) => {
  await page.getByLabel("Moves allowed").fill("0");
  await page.keyboard.press("Tab");
  await shown(page, ".reading .alert", "“Moves allowed” must be a whole number from 1 to");
  assert.equal(await page.getByLabel("Moves allowed").inputValue(), "");
  const start = page.locator(".reading").getByLabel("The flood starts");
  assert.doesNotMatch((await read(page, () => start.selectOption("center"))).text, /^start 0 0/);
});

it("a setting that was just typed holds for the press on Solve it", "color-flood", async (page) => {
  await type(page, "rgb\ngbr\n");
  await page.getByLabel("Moves allowed").fill("1");
  await press(page, "Solve it");
  await shown(page, ".verdict", /limit|allowed/);
});

it("the tool in hand is put down with its puzzle", "color-flood", async (page) => {
  await type(page, "rg\ngb\n");
  await upload(page, fixture("color-flood/screenshot.png"));
  const inHand = page.locator(".corrections .swatch[aria-pressed=true]");
  assert.equal(await inHand.getAttribute("aria-label"), "the next one");
});

it("many states of one puzzle push no other out of the earlier work", "kami", async (page) => {
  const names = await page.evaluate(async () => {
    const { Shelf, fresh } = await import("./shelf.js");
    const shelf = new Shelf("trial");
    shelf.replace(fresh({ name: "other", text: "" }));
    for (let moves = 0; moves < 30; moves++)
      shelf.replace({ ...fresh({ name: "played", text: "" }), game: { moves } });
    return shelf.earlier.map(({ source }) => source.name);
  });
  assert.deepEqual([names.length, names.at(-1)], [12, "other"]);
});

it("a refused area leaves the tangram's settings as they were", "tangram", async (page) => {
  await page.getByLabel("Area").fill("1000");
  await page.keyboard.press("Tab");
  await shown(page, ".refusal .alert", "as it was");
  assert.equal(await page.getByLabel("Area").inputValue(), "");
});

it("a screen of another puzzle offers that puzzle's tab", "kami", async (page) => {
  await upload(page, fixture("color-flood/screenshot.png"));
  await press(page, "Open it in Color Flood");
  await shown(page, "h1", "Color Flood");
  await shown(page, ".name", "screenshot.png");
});

it("a screen that is read with doubts offers the tab that has none", "tangram", async (page) => {
  await upload(page, fixture("kami/screenshot.jpg"));
  await press(page, "Open it in KAMI 2");
  await shown(page, ".facts", "9 moves allowed");
});

it(
  "one of a picture's puzzles is picked, or cropped, and a cell corrected",
  "akari",
  async (page) => {
    const boards = [];
    for (const id of [
      "_______\n_2___W_\n___1___\n_W___0_\n___W___\n_1___W_\n_______",
      "_____\n_1_W_\n_____\n_2_W_\n_____",
    ])
      boards.push((await read(page, () => type(page, id))).picture.svg);
    const bytes = await page.evaluate(async (boards) => {
      const pen = new OffscreenCanvas(1200, 600).getContext("2d");
      pen.fillStyle = "#fff";
      pen.fillRect(0, 0, 1200, 600);
      for (const [place, svg] of boards.entries()) {
        const image = Object.assign(new Image(), {
          src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
        });
        await image.decode();
        pen.drawImage(image, 20 + 640 * place, 20, 2 * image.width, 2 * image.height);
      }
      return [...new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())];
    }, boards);
    await upload(page, { name: "page.png", mimeType: "image/png", buffer: Buffer.from(bytes) });
    await shown(page, ".facts", /7 × 7.*2 puzzles/);
    await read(page, () => press(page, "Puzzle 2"));
    await press(page, "the clue 3");
    // The chosen puzzle fills the view.
    const middle = { corners: [[2.5, 0.5]] };
    assert.match((await read(page, () => clickTarget(page, [5, 5], middle))).text, /^__3__/);
    await press(page, "Crop the picture");
    await page.locator(".crop img").evaluate((image) => image.decode().catch(() => {}));
    await page.locator(".crop").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator(".crop").boundingBox();
    const cropped = await read(page, () =>
      drag(page, [x + 0.52 * width, y + 2], [x + width - 2, y + height - 2]),
    );
    assert.deepEqual([cropped.count, cropped.facts[0]], [1, "5 × 5"]);
  },
);

it("a setter sees what is open, edits, and passes the puzzle on", "akari", async (page) => {
  const { editor, picture } = await read(page, () => type(page, "_W__"));
  await tab(page, "Set");
  await shown(page, ".verdict", /Several solutions.*2 cells/s);
  assert.equal(await page.locator(".both .stage").count(), 2);
  assert.equal(await page.getByRole("button", { name: "bulb" }).count(), 0);
  await press(page, "the clue 2");
  await clickTarget(page, picture.size, editor.targets[1]);
  await shown(page, ".verdict", "One solution; the grade is easy");
  assert.match(
    await page.getByLabel("Link", { exact: true }).inputValue(),
    /^https:\/\/puzz\.link/,
  );
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save it as SVG")]);
  assert.doesNotMatch(await readFile(await saved.path(), "utf8"), /<circle/);
  await press(page, "the clue 3");
  await clickTarget(page, picture.size, editor.targets[1]);
  await shown(page, ".verdict", /No solution.*r1c2/s);
});

it(
  "a typed text takes the start chosen meanwhile, and keeps its digits",
  "color-flood",
  async (page) => {
    await page.getByText("Type or edit").click();
    await typed(page).fill("012\n120\n201");
    await read(page, () =>
      page.getByLabel("The flood starts", { exact: true }).selectOption("center"),
    );
    await page.reload();
    await settled(page);
    const { text } = await read(page, () => press(page, "Read this text"));
    assert.match(text, /^start 1 1\n.*123\n231\n312\n$/s);
    assert.equal((await read(page, () => press(page, "Read this text"))).text, text);
  },
);

const refuse = (name) =>
  `Storage.prototype.setItem = () => { throw new DOMException("", "${name}"); }`;
for (const [fault, message, beforeLoad] of [
  ["full", "storage is full", refuse("QuotaExceededError")],
  [
    "forbidden",
    "forbids storage",
    `for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })`,
  ],
  [
    "from another version",
    "another version",
    `localStorage.setItem("puzzlewright:kami", '{"version": 99}')`,
  ],
]) {
  const works = async (page) => {
    await upload(page, fixture("kami/screenshot.jpg"));
    await shown(page, ".notice", message);
    await press(page, "OK");
    await press(page, "Solve it");
    await shown(page, ".verdict.proven", "9 moves");
  };
  it(`storage that is ${fault} gives a message and a working page`, "kami", works, { beforeLoad });
}

if (isStatic) {
  it("the static site works offline after one visit", "kami", async (page) => {
    await shown(page, "footer", "now works offline");
    await page.context().setOffline(true);
    await page.reload();
    await settled(page);
    await press(page, "Solve it");
    await shown(page, ".verdict.proven", "9 moves");
  });
}
