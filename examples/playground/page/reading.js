// A puzzle as it was read. If it came from a picture, it is drawn over that and can be corrected.

import { box, button, element, fill } from "./dom.js";
import { count, sentence } from "./format.js";
import { Stage } from "./stage.js";
import { Palette } from "./swatches.js";

export class Reading {
  #over = new Stage("What was read, over your picture");
  #board = new Stage("The puzzle", { zooms: false });
  #warnings = element("ul", { class: "warnings" });
  #tools = box("corrections");
  element = box(
    "reading",
    this.#warnings,
    this.#tools,
    box("pair", this.#over.element, this.#board.element),
  );

  #reread;
  /** Each corrected cell and its swatch, in the order given. @type {Point[]} */
  #corrections = [];
  /** @type {Point[]} */
  #accepted = [];
  /** @type {Palette | null} */
  #palette = null;

  /** @param {() => void} reread Is called when the corrections change. */
  constructor(reread) {
    this.#reread = reread;
    this.element.hidden = true;
  }

  /** As the server takes them. */
  get corrections() {
    return [...new Map(this.#corrections)].map((pair) => pair.join(":")).join(",");
  }

  forget() {
    [this.#corrections, this.#palette] = [[], null];
  }

  /** Goes back to the corrections of the reading that is shown. */
  revert() {
    this.#corrections = [...this.#accepted];
  }

  /** @param {string} key */
  key(key) {
    return this.#palette?.key(key) ?? false;
  }

  /** @param {Board} board */
  show(board) {
    this.element.hidden = false;
    this.#accepted = [...this.#corrections];
    const { overlay } = board;
    this.#board.show(board.picture);
    this.#over.element.hidden = !overlay;
    fill(this.#warnings, ...board.warnings.map((text) => element("li", {}, sentence(text))));
    fill(this.#tools);
    if (!overlay) return;
    this.#over.show(overlay.picture);
    this.#over.offer(overlay.targets, (cell) => this.#correct(cell, overlay));
    if (overlay.targets.length > 0) this.#offerTools(overlay);
  }

  /** @param {Overlay} overlay */
  #offerTools({ swatches }) {
    const next = { label: "the next color", symbol: "↻", fill: "#e4e4e4", ink: "#000000" };
    const chosen = this.#palette?.chosen ?? 0;
    this.#palette = new Palette([next, ...swatches]);
    this.#palette.choose(Math.min(chosen, swatches.length));
    const made = this.#corrections.length;
    const undo = () => this.#corrections.pop() && this.#reread();
    fill(
      this.#tools,
      element("span", {}, "Misread? Click a cell to make it"),
      this.#palette.element,
      made > 0 && button(`Undo (${count(made, "correction")})`, undo, { style: "small" }),
    );
  }

  /** @param {number} cell @param {Overlay} overlay */
  #correct(cell, { colors, swatches }) {
    const chosen = this.#palette?.chosen ?? 0;
    const present = new Map(this.#corrections).get(cell) ?? colors[cell] ?? 0;
    this.#corrections.push([cell, chosen === 0 ? (present + 1) % swatches.length : chosen - 1]);
    this.#reread();
  }
}
