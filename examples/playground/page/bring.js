// The first tab: the puzzle as it was read, and its settings. All of it is drawn from the desk's state.
//
// Nothing above the picture changes its height, so that a correction never moves it.

import { Cropper } from "./crop.js";
import { box, button, element, fill, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { Form, numberField } from "./form.js";
import { count, sentence } from "./format.js";
import { refusal } from "./refusal.js";
import { Sources } from "./sources.js";
import { Stage } from "./stage.js";

/** @import { Desk } from "./desk.js" */

export class BringTab {
  #desk;
  #others;
  #editor;
  #form;
  #solve;
  #name = element("h2", { class: "name" });
  #doubts = button("", () => reveal(this.#warnings), { style: "small doubts" });
  #facts = box("facts");
  #warnings = element("ul", { class: "warnings" });
  #refusal = box("refusal-place");
  #board = new Stage("The puzzle", { zooms: false });
  #pair;
  #cropping = box("cropping");
  #cropButtons = box("row");
  /** What was drawn last. @type {{board?: Board, refused?: Refused | null, source?: Source}} */
  #drawn = {};

  /** @param {Desk} desk @param {Others} others @param {() => void} solve */
  constructor(desk, others, solve) {
    this.#desk = desk;
    this.#others = others;
    this.#editor = new Editor(desk, "What was read", "Click a cell to make it");
    const adjust = () => this.#form.element.reportValidity() && desk.adjust(this.#form.settings);
    this.#form = new Form(
      [
        { ...numberField("number", "Puzzle in the file"), range: [1, 1e9] },
        ...desk.kind.read_fields,
      ],
      () => {},
    );
    this.#form.element.addEventListener("change", adjust);
    this.#solve = button("Solve it", solve, { style: "primary" });
    this.#pair = box("pair", this.#editor.stage.element, this.#board.element);
    const summary = box("summary", this.#name, this.#doubts, this.#solve);
    const shown = box("card shown", summary, this.#pair, this.#cropping, this.#editor.tools);
    const reading = box(
      "card reading",
      this.#facts,
      this.#warnings,
      this.#form.element,
      this.#cropButtons,
    );
    this.element = box(
      "columns",
      box("side", this.#refusal, shown),
      box("side", reading, ...new Sources(desk).cards),
    );
    desk.watch(() => this.#draw());
    this.#draw();
  }

  /** @param {string} key */
  key(key) {
    return this.#editor.key(key);
  }

  #draw() {
    const { subject, work, refused, isBusy } = this.#desk;
    this.element.ariaBusy = String(isBusy);
    this.#solve.disabled = isBusy || !subject;
    if (!isBusy) this.#form.settings = { number: "1", ...work.settings };
    if (refused !== this.#drawn.refused) {
      fill(this.#refusal, refused && refusal(this.#desk, refused, this.#others));
      if (refused) requestAnimationFrame(() => reveal(this.#refusal.querySelector(".alert")));
    }
    if (subject && subject.board !== this.#drawn.board) this.#drawBoard(subject.board);
    this.#drawn = { board: subject?.board, refused, source: work.source };
  }

  /** @param {Board} board */
  #drawBoard(board) {
    const desk = this.#desk;
    const { source, settings } = desk.work;
    const isSameFile =
      JSON.stringify(source) === JSON.stringify(this.#drawn.source) && this.#drawn.board;
    // A page that got shorter would scroll.
    this.element.style.minHeight = isSameFile ? `${this.element.offsetHeight}px` : "";
    this.#name.textContent = this.#name.title = desk.nameOf(source);
    const facts =
      board.count > 1 ? [...board.facts, `${board.count} puzzles in the file`] : board.facts;
    fill(this.#facts, ...facts.map((fact) => element("span", {}, fact)));
    fill(this.#warnings, ...board.warnings.map((text) => element("li", {}, sentence(text))));
    this.#doubts.textContent = count(board.warnings.length, "doubt");
    this.#doubts.hidden = board.warnings.length === 0;
    const { overlay } = board;
    this.#form.show("number", board.count > 1);
    this.#form.show("colors", overlay !== null);

    const [first, second] = board.start_and_goal ?? [
      overlay?.picture ?? board.picture,
      overlay && board.picture,
    ];
    this.#pair.classList.toggle("to-goal", board.start_and_goal !== null);
    this.#editor.show(first, overlay ?? board.editor, board);
    const pick = (/** @type {number} */ place) => desk.adjust({ number: String(place + 1) });
    this.#editor.stage.flag(
      board.count > 1 ? board.boxes : [],
      Number(settings.number || 1) - 1,
      pick,
    );
    if (second) this.#board.show(second, board);
    this.#board.element.hidden = !second;
    this.#crop(null);
    fill(
      this.#cropButtons,
      overlay &&
        button("Crop the picture", () => this.#crop(board.recipe.file), { style: "small" }),
      Boolean(settings.crop) &&
        button("Use the whole picture", () => desk.adjust({ crop: "", number: "1" }), {
          style: "small",
        }),
    );
    if (!isSameFile && this.#drawn.board) reveal(this.#name);
  }

  /** @param {Blob | null} file The picture to crop, or none to stop cropping. */
  #crop(file) {
    this.#pair.hidden = this.#editor.tools.hidden = file !== null;
    const done = (/** @type {string} */ crop) => {
      this.#crop(null);
      this.#desk.adjust({ crop, number: "1" });
    };
    fill(
      this.#cropping,
      file && new Cropper(file, done).element,
      file && button("Cancel", () => this.#crop(null)),
    );
    if (file) reveal(this.#cropping);
  }
}
