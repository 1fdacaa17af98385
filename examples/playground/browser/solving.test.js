import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { drawing, fixture, onScreen, press, shown, suite, tab, type, upload } from "./harness.js";

const { playground, it } = await suite({ test, after });

for (const [kind, file, verdict] of [
  ["kami", "kami/screenshot.jpg", "9 moves, proven shortest"],
  ["color-flood", "color-flood/screenshot.png", "proven shortest"],
  ["tangram", "tangram/figure.png", "Solved, and checked"],
  ["akari", "akari/medium-10.txt", "proven unique"],
  ["amado", "amado/sample.txt", "proven shortest"],
]) {
  it(`${kind} goes from an upload to the last step, and is saved`, kind, async (page) => {
    await upload(page, fixture(file));
    await press(page, "Solve it");
    await shown(page, ".verdict.proven", verdict);
    await shown(page, ".caption", /Step|Done/);
    await onScreen(page, ".verdict strong");
    const steps = await page.locator(".steps li").count();
    assert.ok(steps >= 7);
    await page.keyboard.press("Home");
    const frames = new Set();
    for (let step = 1; step <= steps; step++) {
      await shown(page, ".caption", `Step ${step} of ${steps}`);
      frames.add(await drawing(page));
      await page.keyboard.press("ArrowRight");
    }
    await shown(page, ".caption", "Done");
    assert.equal(frames.add(await drawing(page)).size, steps + 1);

    for (const [format, start] of [
      ["SVG", "<svg"],
      ["PNG", "\x89PNG"],
    ]) {
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        press(page, `Save as ${format}`),
      ]);
      assert.equal(saved.suggestedFilename(), `${kind}-solution.${format.toLowerCase()}`);
      assert.ok((await readFile(await saved.path(), "latin1")).startsWith(start));
    }
  });
}

it("the sixth puzzle has a tab", "sudoku", async (page) => {
  await press(page, "Solve it");
  assert.match(await shown(page, ".verdict.proven", "Solved"), /proven unique/);
});

it("a doubt about a text is shown", "akari", async (page) => {
  await type(page, "_1_\n*__\n___");
  assert.match(await shown(page, ".warnings li", "bulb"), /line 2/i);
});

it("an answer plays by itself", "tangram", async (page) => {
  await press(page, "Solve it");
  await shown(page, ".caption", "Done");
  await press(page, "Play");
  await shown(page, ".caption", /Step \d of 7/);
  await shown(page, ".caption", "Done");
});

/** Starts a search that would take an hour, and waits for its first answer. */
async function startLongSearch(page) {
  await upload(page, fixture("amado/large.txt"));
  await tab(page, "Solve");
  await page.getByLabel("Time limit").fill("3600");
  await press(page, "Solve");
  await shown(page, ".best", /Best so far/);
  await playground.running(1);
}

it("canceling keeps the best answer so far", "amado", async (page) => {
  await startLongSearch(page);
  for (const part of [".danger", "progress"]) await onScreen(page, part);
  await press(page, "Cancel");
  assert.match(await shown(page, ".verdict.found", "not proven shortest"), /canceled/);
  await shown(page, ".caption", "Step 1 of");
  for (const part of [".plane", ".verdict strong"]) await onScreen(page, part);
  await playground.running(0);
});

it("closing the tab cancels the search", "amado", async (page) => {
  await startLongSearch(page);
  await page.close();
  await playground.running(0);
});

it("a comparison has a table, charts and a replay", "amado", async (page) => {
  await upload(page, fixture("amado/small.txt"));
  await tab(page, "Compare");
  await page.getByLabel("Time limit").fill("60");
  await press(page, "Compare");
  await page.locator(".replays").waitFor();
  const column = (number) => page.locator(`tbody tr > :nth-child(${number})`).allInnerTexts();
  assert.deepEqual(await column(1), ["Optimal (default)", "A*", "Weighted A*", "IDA*", "Greedy"]);
  const [optimal, aStar, weighted, idaStar, greedy] = (await column(3)).map(Number);
  assert.deepEqual([aStar, idaStar], [optimal, optimal]);
  assert.ok(optimal > 0 && weighted >= optimal && greedy >= optimal);
  assert.equal(await page.locator("tbody tr").first().locator(".chip").count(), optimal);
  assert.equal(await page.locator(".chart .bar").count(), 15);

  const panel = ".replays figure:nth-child(2)";
  await shown(page, `${panel} small`, /^State 1$/);
  const first = await drawing(page, panel);
  await press(page, "Last step");
  await shown(page, `${panel} small`, "Its answer");
  assert.equal(await page.locator(".winner").count(), 1);
  assert.notEqual(await drawing(page, panel), first);
});

it("a slow algorithm is skipped, and flattens no bar", "amado", async (page) => {
  await upload(page, fixture("amado/large.txt"));
  await tab(page, "Compare");
  for (const tick of await page.getByRole("checkbox").all()) await tick.uncheck();
  for (const name of [/^IDA/, /^Quick/, /^Construction/])
    await page.getByRole("checkbox", { name }).check();
  await page.getByLabel("Time limit").fill("3600");
  await press(page, "Compare");
  await press(page, "Skip");
  await page.locator(".replays").waitFor();
  await shown(page, "tr.stopped", /IDA.*Stopped/s);
  await shown(page, "tr.winner", /Best/);
  const widths = await page.evaluate(async () => {
    const { chart } = await import("./chart.js");
    const bars = [10, 12, 9000].map((value) => ({ label: "", series: 0, value, text: "" }));
    return [...chart("", bars).querySelectorAll(".bar")].map(({ style }) =>
      parseFloat(style.width),
    );
  });
  assert.ok(widths[0] > 50 && widths[1] > widths[0] && widths[2] === 100);
});

it("Akari offers the eight textbook searches", "akari/compare", async (page) => {
  assert.equal(await page.getByRole("checkbox", { name: /^(Backtracking|Forward)/ }).count(), 8);
});

it("steps count from 1, on a board that has axes and stays on the screen", "kami", async (page) => {
  await press(page, "Solve it");
  await page.locator(".steps button").last().click();
  await onScreen(page, ".plane");
  assert.doesNotMatch(await page.locator(".steps").innerText(), /\(0\)|(row|column) 0/);
  assert.doesNotMatch(await drawing(page), />0</);
  const numbers = await page.locator(".axes .left").allInnerTexts();
  assert.deepEqual([numbers[0], numbers.at(-1)], ["1", "10"]);
});

for (const [kind, boards] of [
  ["amado", 2],
  ["sudoku", 1],
]) {
  it(`the ${kind} puzzle is shown with axes`, kind, async (page) => {
    assert.equal(await page.locator(".pair .has-axes:visible").count(), boards);
  });
}
