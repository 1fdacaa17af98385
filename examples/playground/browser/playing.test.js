import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  clickTarget,
  fixture,
  press,
  replyTo,
  shown,
  suite,
  tab,
  type,
  upload,
} from "./harness.js";

const { it } = await suite({ test, after });

const start = (page, action) => replyTo(page, /\/games\?/, action);
const turn = (page, action) => replyTo(page, /\/games\/\d/, action);
const key = (page, name) => turn(page, () => page.keyboard.press(name));
const figure = (label) => `.figure:has(> span:text-is("${label}")) strong`;

for (const kind of ["kami", "color-flood", "akari"]) {
  it(`following hints wins ${kind}`, kind, async (page) => {
    let { view } = await start(page, () => tab(page, "Play"));
    await page.locator(".palette").waitFor();
    while (view.standing === "playing") {
      await key(page, "h");
      await page.locator("button[aria-keyshortcuts=F][aria-disabled=false]").waitFor();
      ({ view } = await key(page, "f"));
      await page.locator("button[aria-keyshortcuts=F][aria-disabled=true]").waitFor();
    }
    await shown(page, ".verdict.proven", `Solved in ${view.moves} moves!`);
  });
}

it("a KAMI graph is played by clicking, with undo", "kami", async (page) => {
  await type(page, '{"colors": [0, 1, 0], "edges": [[0, 1], [1, 2]]}');
  const { targets, view } = await start(page, () => tab(page, "Play"));
  const click = (region) => turn(page, () => clickTarget(page, view.picture.size, targets[region]));
  await click(0);
  await page.locator(".message.refusal").waitFor();
  await click(1);
  await shown(page, ".verdict", "Solved in 1 move!");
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
  for (const name of ["Tab", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(name);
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
