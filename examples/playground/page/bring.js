// The first tab: the puzzle as it was read, and its settings. All of it is drawn from the desk's state.
//
// Nothing above the picture changes its height, so that a correction never moves it.

import { doubts } from "./api.js";
import { Cropper } from "./crop.js";
import { Alert, box, button, element, fill, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { Form, numberField } from "./form.js";
import { count, sentence } from "./format.js";
import { otherReaders, refusal } from "./refusal.js";
import { Sources } from "./sources.js";
import { Stage } from "./stage.js";

/** @import { Desk } from "./desk.js" */

/** The room around one puzzle of a picture, as a share of its longer side. */
const MARGIN = 0.03;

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
  #picker = new Stage("The puzzles in the picture", { zooms: false });
  #elsewhere = box("row");
  #alert = new Alert();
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
    this.#form = new Form(
      [
        { ...numberField("number", "Puzzle in the file"), range: [1, 1e9] },
        ...desk.kind.read_fields,
      ],
      () => {},
    );
    this.#form.element.addEventListener("change", () => this.#alert.watch(() => this.#adjust()));
    // The press that leaves a field also starts a reading, which must end first.
    this.#solve = button("Solve it", async () => (await desk.settled()) && solve(), {
      style: "primary",
    });
    this.#picker.element.classList.add("picker");
    this.#pair = box("pair", this.#editor.stage.element, this.#board.element);
    const summary = box("summary", this.#name, this.#doubts, this.#solve);
    const shown = box("card shown", summary, this.#pair, this.#cropping, this.#editor.tools);
    const reading = box(
      "card reading",
      this.#facts,
      this.#warnings,
      this.#elsewhere,
      this.#picker.element,
      this.#form.element,
      this.#alert.element,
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

  async #adjust() {
    const { fault, settings } = this.#form;
    if (!fault) return this.#desk.adjust(settings);
    this.#drawSettings();
    throw new Error(fault);
  }

  #drawSettings() {
    this.#form.settings = { number: "1", ...this.#desk.work.settings };
  }

  #draw() {
    const { subject, work, refused, isBusy } = this.#desk;
    this.element.ariaBusy = String(isBusy);
    this.#solve.disabled = !subject;
    this.#elsewhere.hidden = refused !== null;
    if (!isBusy) this.#drawSettings();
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
    const chosen = Number(settings.number || 1) - 1;
    const isPart = board.count > 1 || Boolean(settings.crop);
    const area = isPart && board.boxes.length === board.count ? board.boxes[chosen] : undefined;
    this.#editor.show(first, overlay ?? board.editor, board, area && padded(area));
    this.#picker.element.hidden = board.boxes.length < 2;
    if (board.boxes.length > 1) {
      this.#picker.show(first);
      this.#picker.flag(board.boxes, chosen, (place) => this.#pick({ number: String(place + 1) }));
    }
    if (second) this.#board.show(second, board);
    this.#board.element.hidden = !second;
    this.#crop(null);
    fill(
      this.#cropButtons,
      overlay &&
        button("Crop the picture", () => this.#crop(board.recipe.file), { style: "small" }),
      Boolean(settings.crop) &&
        button("Use the whole picture", () => this.#pick({ crop: "", number: "1" }), {
          style: "small",
        }),
    );
    if (isSameFile) return;
    if (this.#drawn.board) reveal(this.#solve);
    fill(this.#elsewhere);
    this.#alert.element.textContent = "";
    if (overlay && !("sample" in source) && doubts(board) > 0) {
      otherReaders(desk, source, board.recipe.file, this.#others, 0).then((buttons) =>
        this.#elsewhere.append(...buttons),
      );
    }
  }

  /** Goes to another part of the picture. @param {Settings} change */
  async #pick(change) {
    await this.#desk.adjust(change);
    reveal(this.#solve);
  }

  /** @param {Blob | null} file The picture to crop, or none to stop cropping. */
  #crop(file) {
    this.#pair.hidden = this.#editor.tools.hidden = file !== null;
    const done = (/** @type {string} */ crop) => {
      this.#crop(null);
      this.#pick({ crop, number: "1" });
    };
    fill(
      this.#cropping,
      file && new Cropper(file, done).element,
      file && button("Cancel", () => this.#crop(null)),
    );
    if (file) reveal(this.#cropping);
  }
}

/** @param {Area} area @returns {Area} */
function padded([left, top, right, bottom]) {
  const margin = MARGIN * Math.max(right - left, bottom - top);
  return [left - margin, top - margin, right + margin, bottom + margin];
}
