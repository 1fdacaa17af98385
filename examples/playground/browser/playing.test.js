import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  clickTarget,
  drag,
  figure,
  fixture,
  onScreen,
  press,
  replyTo,
  shown,
  suite,
  tab,
  type,
  upload,
} from "./harness.js";

const { it } = await suite({ test, after });

const start = (page, action) => replyTo(page, "tools", action);
const turn = (page, action) => replyTo(page, "refusal", action);
const key = (page, name) => turn(page, () => page.keyboard.press(name));

for (const kind of ["kami", "color-flood", "akari", "tangram"]) {
  it(`following hints wins ${kind}`, kind, async (page) => {
    let { view } = await start(page, () => tab(page, "Play"));
    await page.locator(".game").waitFor();
    while (view.standing === "playing") {
      await key(page, "h");
      await page.locator("button[aria-keyshortcuts=F][aria-disabled=false]").waitFor();
      ({ view } = await key(page, "f"));
      await page.locator("button[aria-keyshortcuts=F][aria-disabled=true]").waitFor();
    }
    await shown(page, ".verdict.proven", `Solved in ${view.moves} moves!`);
    await onScreen(page, ".verdict");
  });
}

it("a KAMI graph is played by clicking, with undo", "kami", async (page) => {
  await type(page, '{"colors": [0, 1, 0], "edges": [[0, 1], [1, 2]]}');
  const { targets, view } = await start(page, () => tab(page, "Play"));
  const click = (region) => turn(page, () => clickTarget(page, view.picture.size, targets[region]));
  await click(0);
  await shown(page, ".message.refusal", "That patch has this color already");
  await click(1);
  await shown(page, ".verdict", "Solved in 1 move!");
  assert.match((await click(2)).refusal, /the puzzle is solved/);
  await press(page, "Undo");
  await shown(page, figure("Moves"), "0");
});

it("Color Flood is played by its cells and its buttons", "color-flood", async (page) => {
  await type(page, "01\n12\n");
  const { targets, tools, view } = await start(page, () => tab(page, "Play"));
  await clickTarget(page, view.picture.size, targets[1]);
  await press(page, tools[2].label);
  await shown(page, ".verdict", "Solved in 2 moves!");
});

it("Akari is played from the keyboard alone", "akari", async (page) => {
  await type(page, "2x2:d");
  await tab(page, "Play");
  await page.getByRole("application").waitFor();
  await page.getByRole("application").focus();
  for (const name of ["ArrowLeft", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(name);
  await shown(page, ".message", /r1c1|row 1/);
  for (const name of ["u", "ArrowDown", "Enter"]) await page.keyboard.press(name);
  await shown(page, ".verdict", "Solved in 2 moves!");
});

async function startSmallAmado(page, seconds) {
  await upload(page, fixture("amado/small.txt"));
  await tab(page, "Play");
  await page.getByLabel("Seconds a row").fill(seconds);
  await page.getByRole("button", { name: "This puzzle" }).click();
}

it("Amado is won with H and the arrow keys, in the optimal clicks", "amado", async (page) => {
  await startSmallAmado(page, "600");
  const optimum = Number(await shown(page, figure("Optimal clicks"), /^\d+$/));
  for (let click = 0; click < optimum; click++) {
    const [, first, rest] = (await key(page, "h")).message.match(/\b([udlr])(p|own|eft|ight)\b/);
    await key(page, `Arrow${first.toUpperCase()}${rest}`);
  }
  await shown(page, ".ending", new RegExp(`Victory!.*in ${optimum} clicks, with ${optimum} hints`));
});

it("Amado's board, arrows and hint are on the screen together", "amado/play", async (page) => {
  await page.getByRole("button", { name: "Low precision" }).click();
  await press(page, "Hint");
  await shown(page, ".message", "Go ");
  for (const part of [".plane", ".arrows", ".message"]) await onScreen(page, part);
});

it("a message moves no tangram, and no piece leaves the table", "tangram", async (page) => {
  await start(page, () => tab(page, "Play"));
  await page.locator(".game").waitFor();
  const before = await page.locator(".plane").boundingBox();
  await key(page, "h");
  await onScreen(page, ".message");
  assert.deepEqual(await page.locator(".plane").boundingBox(), before);
  for (let made = 0; made < 30; made++) await page.keyboard.press("ArrowLeft");
  await shown(page, figure("Moves"), "30");
  const { corners } = (await key(page, "ArrowLeft")).view.pieces[0];
  assert.ok(Math.abs(Math.min(...corners.map(([x]) => x))) < 1e-6);
});

it("C completes a new board of Amado", "amado/play", async (page) => {
  await page.getByRole("button", { name: "High precision" }).click();
  await shown(page, "[role=timer]", /1:[12]\d/);
  await page.keyboard.press("c");
  await shown(page, ".ending", /Victory!.*with the auto-complete/);
  await press(page, "See the solution");
  await shown(page, ".caption", "Step 1 of");
});

it("a plan of thousands of steps is played to its end", "amado", async (page) => {
  await upload(page, fixture("amado/small.txt"));
  await tab(page, "Play");
  await page.getByLabel("Auto-complete").selectOption("dfs");
  await page.getByRole("button", { name: "This puzzle" }).click();
  await page.getByRole("button", { name: "Auto-complete" }).click();
  await shown(page, ".message", /Depth-first: \d{4,} moves/);
  await page.locator(".ending", { hasText: "Victory!" }).waitFor({ timeout: 120_000 });
});

it("Amado is lost when the time runs out, and can be tried again", "amado", async (page) => {
  await startSmallAmado(page, "1");
  await shown(page, ".ending", "Game over");
  const { view } = await turn(page, () => press(page, "Try again"));
  assert.equal(view.standing, "playing");
  await page.keyboard.press("Escape");
  await shown(page, ".menu", "New game");
});

it("a hint says when the limit can no longer be met", "color-flood", async (page) => {
  await type(page, "moves 2\nrgb\n");
  await start(page, () => tab(page, "Play"));
  await key(page, "b");
  assert.match((await key(page, "h")).message, /The limit of 2 moves can no longer be met/);
});

it("a lit but wrong Akari shows the unmet clue", "akari", async (page) => {
  await type(page, "__1");
  const { targets, view } = await start(page, () => tab(page, "Play"));
  await clickTarget(page, view.picture.size, targets[0]);
  await shown(page, ".message", "The 1 at r1c3 touches 0 bulbs");
});

it("Amado's greedy hints say that they circle, and get out", "amado", async (page) => {
  await upload(page, fixture("amado/small.txt"));
  await tab(page, "Play");
  await page.getByLabel("Hints").selectOption("greedy");
  await page.getByLabel("Seconds a row").fill("0");
  let { view } = await start(page, () => page.getByRole("button", { name: "This puzzle" }).click());
  let said = "";
  while (view.standing === "playing" && view.moves < 200) {
    said += (await key(page, "h")).message;
    ({ view } = await key(page, "f"));
  }
  assert.equal(view.standing, "won");
  assert.match(said, /going in circles/);
});

it(
  "tangram pieces are turned, flipped and dragged until they snap into a solution",
  "tangram",
  async (page) => {
    const { view: first } = await start(page, () => tab(page, "Play"));
    const goals = [];
    for (let made = 0; made < 7; made++) {
      await key(page, "h");
      const { saved, pieces } = (await key(page, "f")).view;
      goals.push([saved.at(-1)[0], pieces[saved.at(-1)[0]].corners]);
    }
    await key(page, "r");
    const middle = (corners) =>
      [0, 1].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length);
    const gap = (own, goal) => {
      const [[x, y], [toX, toY]] = [middle(own), middle(goal)];
      return Math.max(
        ...own.map((a) =>
          Math.min(...goal.map((b) => Math.hypot(a[0] - x - b[0] + toX, a[1] - y - b[1] + toY))),
        ),
      );
    };
    for (const [piece, goal] of goals) {
      let { corners, stride, swatch } = first.pieces[piece];
      await page.getByRole("button", { name: swatch.label, exact: true }).focus();
      for (let tries = 1; tries <= 16 && gap(corners, goal) > 0.8 * stride; tries++) {
        ({ corners } = (await key(page, tries === 8 ? "m" : "e")).view.pieces[piece]);
      }
      await page.locator(".plane").scrollIntoViewIfNeeded();
      const { x, y, width } = await page.locator(".plane").boundingBox();
      const onScreen = ([across, down], slip) => [
        x + ((across + slip) * width) / 600,
        y + ((down - slip) * width) / 600,
      ];
      await turn(page, () =>
        drag(page, onScreen(middle(corners), 0), onScreen(middle(goal), 0.15 * stride)),
      );
    }
    await shown(page, ".verdict.proven", "Solved in");
  },
);
