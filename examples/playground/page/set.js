// The tab for setters: a board to edit, and what is known of its solutions.

import * as api from "./api.js";
import { Alert, box, button, card, copyable, element, fill, verdictBox } from "./dom.js";
import { Editor } from "./editor.js";
import { save, svgAddress } from "./pictures.js";
import { Stage } from "./stage.js";

export class SetTab {
  #desk;
  #editor;
  #alert = new Alert();
  #verdict = box("side");
  #passing = box("side");
  #solutions = box("side");
  /** @type {Subject | null} */
  #subject = null;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#editor = new Editor(desk, "The board to edit", "Click a cell to make it");
    const shown = box("card shown", this.#editor.stage.element, this.#editor.tools);
    const side = box(
      "side",
      card("Review", this.#verdict, this.#alert.element),
      this.#solutions,
      this.#passing,
    );
    this.element = box("columns", shown, side);
  }

  /** @param {string} key */
  key(key) {
    return this.#editor.key(key);
  }

  opened() {
    const { subject } = this.#desk;
    if (!subject || subject === this.#subject) return;
    const { board, life } = (this.#subject = subject);
    // A page that got shorter would scroll, and move the board.
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    // A bulb is a player's, and no part of the puzzle.
    const swatches = board.editor.swatches.filter(({ label }) => !label.includes("bulb"));
    this.#editor.show(board.picture, { ...board.editor, swatches }, board);
    fill(this.#verdict, element("p", { class: "note" }, "Thinking…"));
    fill(this.#solutions);
    fill(this.#passing);
    this.#alert.watch(async () =>
      this.#show(await api.review(board, life).finally(() => life.aborted || fill(this.#verdict))),
    );
  }

  /** @param {Review} review */
  #show({ verdict, marked, solutions, blank, texts }) {
    this.#editor.stage.show(marked);
    fill(this.#verdict, verdictBox(verdict));
    const stages = solutions.map((picture, place) => {
      const stage = new Stage(`Solution ${place + 1}`, { zooms: false });
      stage.show(picture);
      return stage.element;
    });
    const note = element("p", { class: "note" }, "A ring marks each bulb that the other lacks.");
    fill(this.#solutions, stages.length > 0 && card("Two solutions", box("both", ...stages), note));
    const print = async () => {
      const sheet = element("img", { class: "printed", src: svgAddress(blank.svg), alt: "" });
      await sheet.decode();
      document.querySelector(".printed")?.remove();
      document.body.append(sheet);
      addEventListener("afterprint", () => sheet.remove(), { once: true });
      window.print();
    };
    const buttons = box(
      "row",
      button("Print the blank board", () => this.#alert.watch(print), { style: "small" }),
      button("Save it as SVG", () => save(blank.svg, this.#desk.kind.id, "svg"), {
        style: "small",
      }),
    );
    fill(
      this.#passing,
      card("Pass it on", ...texts.map(([label, text]) => copyable(label, text)), buttons),
    );
  }
}
