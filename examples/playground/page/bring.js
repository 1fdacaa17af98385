// The first tab: choosing a puzzle, and seeing how it was read.

import * as api from "./api.js";
import { Alert, box, button, card, element, fill } from "./dom.js";
import { Form, numberField } from "./form.js";
import { sentence } from "./format.js";
import { Reading } from "./reading.js";

export class BringTab {
  #kind;
  #adopt;
  #options;
  #reading;
  #alert = new Alert();
  #name = element("h2", { class: "name" });
  #facts = box("facts");
  #text = element("textarea", {
    rows: "5",
    spellcheck: "false",
    wrap: "off",
    "aria-label": "The puzzle as text",
  });
  #number = new Form(
    [{ ...numberField("number", "Puzzle in the file", "1"), range: [1, 1e9] }],
    () => this.#reread(),
  );
  #solve;
  #loading = new AbortController();
  /** The file of the puzzle that is shown. @type {Source | null} */
  #shown = null;
  /** The file that was brought last, which other settings may yet read. @type {Source | null} */
  #latest = null;

  /**
   * @param {Kind} kind
   * @param {(board: Board) => void} adopt Is told of each new puzzle.
   * @param {() => void} solve
   */
  constructor(kind, adopt, solve) {
    this.#kind = kind;
    this.#adopt = adopt;
    this.#reading = new Reading(() => this.#reread(this.#shown));
    this.#options = new Form(kind.read_fields, () => this.#reread());
    this.#options.element.hidden = kind.read_fields.length === 0;
    this.#number.element.hidden = true;
    for (const form of [this.#options, this.#number]) {
      form.element.addEventListener("change", () => this.#reread());
    }
    this.#solve = button("Solve it", solve, { style: "primary" });
    const summary = box("summary", box("about", this.#name, this.#facts), this.#solve);
    const settings = box("settings", this.#number.element, this.#options.element);
    const shown = box("card shown", summary, this.#alert.element, settings, this.#reading.element);
    this.element = box(
      "columns",
      shown,
      box(
        "side",
        this.#own(),
        this.#samples(),
        kind.generate_fields.length > 0 && this.#generator(),
      ),
    );
    this.#sample(0);
  }

  /** @param {Source} source */
  load(source) {
    return this.#loadFrom(async () => source);
  }

  /** @param {string} key */
  key(key) {
    return this.#reading.key(key);
  }

  #own() {
    const chooser = element("input", { type: "file", hidden: "" });
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) this.load({ name: file.name, bytes: file });
      chooser.value = "";
    });
    const zone = box(
      "dropzone",
      element("strong", {}, "Drop or paste it anywhere"),
      element("span", {}, this.#kind.accepts),
      button("Choose a file", () => chooser.click()),
      chooser,
    );
    const read = button("Read this text", () =>
      this.load({ name: "Typed text", bytes: new Blob([this.#text.value]) }),
    );
    const typing = element(
      "details",
      {},
      element("summary", {}, "Type or edit it as text"),
      this.#text,
      read,
    );
    return card("Your own", zone, typing);
  }

  #samples() {
    const pick = (/** @type {{name: string}} */ { name }, /** @type {number} */ place) =>
      button(name, () => this.#sample(place), { style: "small pill" });
    return card("Samples", box("row", ...this.#kind.samples.map(pick)));
  }

  #generator() {
    const seed = { ...numberField("seed", "Seed"), range: /** @type {Point} */ ([0, 1e15]) };
    let isRunning = false;
    const form = new Form([...this.#kind.generate_fields, seed], async () => {
      if (isRunning) return this.#work(async () => {});
      const settings = { ...this.#options.settings, ...form.settings };
      form.setRunning((isRunning = true));
      await this.#loadFrom((signal) => api.generate(this.#kind, settings, signal));
      form.setRunning((isRunning = false));
    });
    form.addSubmit("Generate");
    return card("A new one", form.element);
  }

  /** @param {number} place */
  #sample(place) {
    this.#options.element.reset();
    const name = `Sample: ${this.#kind.samples[place]?.name}`;
    this.#loadFrom(async (signal) => ({
      name,
      bytes: await api.sample(this.#kind, place, signal),
    }));
  }

  /** @param {(signal: AbortSignal) => Promise<Source>} fetchSource */
  #loadFrom(fetchSource) {
    return this.#work(async (signal) => {
      const source = await fetchSource(signal);
      // A mode may be chosen before the file is, but a number is about one puzzle.
      this.#number.element.reset();
      for (const input of this.#options.element.querySelectorAll("input")) input.value = "";
      await this.#read(source, signal);
    });
  }

  #reread(source = this.#latest) {
    if (source) this.#work((signal) => this.#read(source, signal));
  }

  /** Does `work` in place of any that is going on.
   * @param {(signal: AbortSignal) => Promise<void>} work */
  async #work(work) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    this.element.ariaBusy = "true";
    this.#solve.disabled = true;
    await this.#alert.watch(() => work(signal));
    if (signal.aborted) return;
    this.element.ariaBusy = "false";
    this.#solve.disabled = !this.#shown;
  }

  /** A refused file changes nothing: the puzzle that is shown stays, with its game and answers.
   * @param {Source} source @param {AbortSignal} signal */
  async #read(source, signal) {
    this.#latest = source;
    const isNew = source !== this.#shown;
    const cells = isNew ? "" : this.#reading.corrections;
    const settings = { ...this.#options.settings, ...this.#number.settings, cells };
    const board = await api.read(this.#kind, source.bytes, settings, signal).catch((error) => {
      if (!(error instanceof api.Refusal)) throw error;
      this.#reading.revert();
      if (error.puzzlesInFile > 1) this.#number.element.hidden = false;
      const stays = isNew && this.#shown ? " The puzzle below is the one from before." : "";
      throw new Error(`“${source.name}” was not read. ${sentence(error.message)}${stays}`);
    });
    if (isNew) this.#reading.forget();
    this.#shown = source;
    this.#name.textContent = source.name;
    const facts =
      board.count > 1 ? [...board.facts, `${board.count} puzzles in the file`] : board.facts;
    fill(this.#facts, ...facts.map((fact) => element("span", {}, fact)));
    this.#number.element.hidden = board.count === 1;
    this.#reading.show(board);
    this.#text.value = board.text;
    this.#adopt(board);
  }
}
