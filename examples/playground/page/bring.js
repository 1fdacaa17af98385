// The first tab: choosing a puzzle, and seeing how it was read.

import * as api from "./api.js";
import { Alert, box, button, card, element, fill } from "./dom.js";
import { Form, numberField } from "./form.js";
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
  /** @type {Source | null} */
  #source = null;

  /**
   * @param {Kind} kind
   * @param {(board: Board | null) => void} adopt Is told of each new puzzle.
   * @param {() => void} solve
   */
  constructor(kind, adopt, solve) {
    this.#kind = kind;
    this.#adopt = adopt;
    this.#reading = new Reading(() => this.#reread());
    this.#options = new Form(kind.read_fields, () => this.#reread());
    this.#options.element.hidden = kind.read_fields.length === 0;
    this.#number.element.hidden = true;
    for (const form of [this.#options, this.#number]) {
      form.element.addEventListener("change", () => {
        this.#reading.forget();
        this.#reread();
      });
    }
    this.#solve = button("Solve it", solve, { style: "primary" });
    const summary = box("summary", box("about", this.#name, this.#facts), this.#solve);
    const settings = box("settings", this.#number.element, this.#options.element);
    const shown = box("card shown", summary, this.#alert.element, settings, this.#reading.element);
    this.element = box(
      "columns",
      shown,
      box("side", this.#own(), this.#samples(), this.#generator()),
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
    const form = new Form([...this.#kind.generate_fields, seed], () => {
      const settings = { ...this.#options.settings, ...form.settings };
      this.#loadFrom((signal) => api.generate(this.#kind, settings, signal));
    });
    form.addSubmit("Generate");
    return card("A new one", form.element);
  }

  /** @param {number} place */
  #sample(place) {
    const name = `Sample: ${this.#kind.samples[place]?.name}`;
    this.#loadFrom(async (signal) => ({
      name,
      bytes: await api.sample(this.#kind, place, signal),
    }));
  }

  /** @param {(signal: AbortSignal) => Promise<Source>} fetchSource */
  #loadFrom(fetchSource) {
    return this.#work(async (signal) => {
      this.#source = await fetchSource(signal);
      this.#number.element.reset();
      this.#reading.forget();
      await this.#read(this.#source, signal);
    });
  }

  #reread() {
    const source = this.#source;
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
    this.#solve.disabled = this.#reading.element.hidden === true;
  }

  /** @param {Source} source @param {AbortSignal} signal */
  async #read({ name, bytes }, signal) {
    const settings = {
      ...this.#options.settings,
      ...this.#number.settings,
      cells: this.#reading.corrections,
    };
    try {
      this.#show(name, await api.read(this.#kind, bytes, settings, signal));
    } catch (error) {
      // The old puzzle must not pass for the new one. A refused correction leaves it as it was.
      if (!signal.aborted && !this.#reading.takeBack()) this.#show(name, null);
      if (/puzzle \d+ of|no puzzle number/.test(String(error))) this.#number.element.hidden = false;
      throw error;
    }
  }

  /** @param {string} name @param {Board | null} board */
  #show(name, board) {
    this.#name.textContent = name;
    const several = board && board.count > 1 ? [`${board.count} puzzles in the file`] : [];
    fill(
      this.#facts,
      ...[...(board?.facts ?? []), ...several].map((fact) => element("span", {}, fact)),
    );
    this.#number.element.hidden = (board?.count ?? 1) === 1;
    this.#reading.show(board);
    if (board) this.#text.value = board.text;
    this.#adopt(board);
  }
}
