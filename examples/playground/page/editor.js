// A board whose cells a click changes.

import { box, button, dim, element, fill } from "./dom.js";
import { count } from "./format.js";
import { Stage } from "./stage.js";
import { Palette } from "./swatches.js";

const NEXT = { label: "the next one", symbol: "↻", fill: "#e4e4e4", ink: "#000000" };
const START = { label: "the start", symbol: "⚑", fill: "#e4e4e4", ink: "#000000" };

export class Editor {
  tools = box("corrections");
  #desk;
  #prompt;
  /** @type {Palette | null} */
  #palette = null;
  /** The file for which the tool in hand was taken. @type {Source | null} */
  #source = null;

  /** @param {import("./desk.js").Desk} desk @param {string} description @param {string} prompt */
  constructor(desk, description, prompt) {
    this.#desk = desk;
    this.#prompt = prompt;
    this.stage = new Stage(description);
  }

  /** @param {string} key */
  key(key) {
    return this.#palette?.key(key) ?? false;
  }

  /** @param {Picture} picture @param {Cells} cells @param {Board} board @param {Area} [part] What to show of the picture. */
  show(picture, cells, board, part) {
    const { targets, swatches, colors, start_columns: columns } = cells;
    const desk = this.#desk;
    const tools = [
      ...(swatches.length > 0 ? [NEXT, ...swatches] : []),
      ...(columns ? [START] : []),
    ];
    const palette = new Palette(tools);
    const inHand = this.#source === desk.work.source && this.#palette?.inHand?.label;
    const place = tools.findIndex(({ label }) => label === inHand);
    palette.choose(Math.max(0, place));
    [this.#palette, this.#source] = [palette, desk.work.source];

    this.stage.show(picture, cells.axes ? { plane: picture.size, axes: cells.axes } : board, part);
    this.stage.offer(tools.length > 0 ? targets : [], (cell) => {
      if (columns && palette.inHand === START)
        return desk.adjust({ start: `${Math.floor(cell / columns)},${cell % columns}` });
      const present = new Map(desk.corrections).get(cell) ?? colors[cell] ?? 0;
      const wanted = palette.chosen === 0 ? (present + 1) % swatches.length : palette.chosen - 1;
      return desk.correct([...desk.corrections, [cell, wanted]]);
    });
    const made = desk.work.corrections.length;
    const undo = button(
      `Undo (${count(made, "correction")})`,
      () => made > 0 && desk.correct(desk.corrections.slice(0, -1)),
      { style: "small" },
    );
    dim(undo, made === 0);
    const prompt = element(
      "span",
      {},
      swatches.length > 0 ? this.#prompt : "Click a cell to start the flood there",
    );
    fill(
      this.tools,
      ...(tools.length > 0 ? [prompt, palette.element, swatches.length > 0 && undo] : []),
    );
  }
}
