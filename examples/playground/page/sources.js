// The cards from which a puzzle comes: a file, a text, a sample, the generator, or earlier work.

import * as api from "./api.js";
import { Alert, box, button, card, copyable, element, fill } from "./dom.js";
import { sourceOf } from "./files.js";
import { Form, numberField } from "./form.js";
import { count } from "./format.js";

/** Some browsers and messengers cut a longer address. */
const LONGEST_ADDRESS = 30000;

export class Sources {
  #desk;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const pick = (/** @type {{name: string}} */ { name }, /** @type {number} */ sample) =>
      button(name, () => desk.bring({ name: "", sample }), { style: "small pill" });
    this.cards = [
      card("Your own", this.#files(), this.#typing(), this.#sharing()),
      card("Samples", box("row", ...desk.kind.samples.map(pick))),
      desk.kind.generate_fields.length > 0 && this.#generator(),
      this.#earlier(),
    ];
  }

  #files() {
    /** @param {string} label @param {string} style @param {Record<string, string>} attributes */
    const chooser = (label, style, attributes) => {
      const input = element("input", { type: "file", hidden: "", ...attributes });
      input.addEventListener("change", () => {
        const file = input.files?.[0];
        if (file) this.#desk.bring(sourceOf(file.name, file));
        input.value = "";
      });
      return [button(label, () => input.click(), { style }), input];
    };
    const { accepts } = this.#desk.kind;
    const pictures = /screenshot|photo/.test(accepts)
      ? [
          ...chooser("From the gallery", "on-phones", { accept: "image/*" }),
          ...chooser("Take a photo", "on-phones", { accept: "image/*", capture: "environment" }),
        ]
      : [];
    return box(
      "dropzone",
      element("strong", { class: "off-phones" }, "Drop or paste it anywhere"),
      element("span", {}, accepts),
      box("row", ...chooser("Choose a file", "", {}), ...pictures),
    );
  }

  #typing() {
    const desk = this.#desk;
    const text = element("textarea", {
      rows: "5",
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      "aria-label": "The puzzle as text",
    });
    text.addEventListener("input", () => desk.keepDraft(text.value));
    const read = button("Read this text", () => {
      const chosen = Object.entries(desk.work.draftSettings ?? {}).filter(([name]) =>
        desk.kind.read_fields.some((field) => field.name === name),
      );
      desk.bring(sourceOf("Typed text", text.value), Object.fromEntries(chosen));
    });
    const note = element(
      "p",
      { class: "note" },
      "This is the puzzle's file format, whose numbers may count from 0.",
    );
    const typing = element(
      "details",
      {},
      element("summary", {}, "Type or edit it as text"),
      text,
      note,
      read,
    );
    desk.watch(() => {
      const wanted = desk.work.draft ?? desk.subject?.board.text ?? "";
      if (text.value !== wanted) text.value = wanted;
      if (desk.work.draft !== null) typing.open = true;
    });
    return typing;
  }

  /** The puzzle follows the `#`, which a browser sends to no server. */
  #sharing() {
    const desk = this.#desk;
    const body = box("side");
    const sharing = element("details", {}, element("summary", {}, "Share it as an address"), body);
    const draw = () => {
      if (!sharing.open || !desk.subject) return;
      const { href } = new URL(
        `#${desk.kind.id}/puzzle?${new URLSearchParams({ text: desk.subject.board.text })}`,
        location.href,
      );
      fill(
        body,
        href.length <= LONGEST_ADDRESS
          ? copyable("Address", href)
          : "This puzzle is too large for an address: share its text.",
      );
    };
    sharing.addEventListener("toggle", draw);
    desk.watch(draw);
    return sharing;
  }

  #generator() {
    const { kind } = this.#desk;
    const seed = { ...numberField("seed", "Seed"), range: /** @type {Point} */ ([0, 1e15]) };
    // A mode holds for a new puzzle too, which has no file to take it from.
    const modes = kind.read_fields.filter(({ choices }) => choices.length > 0);
    const forNew = modes.map((field) => ({
      ...field,
      label: `New: ${field.label.toLowerCase()}`,
      choices: field.choices.slice(1),
    }));
    const alert = new Alert();
    /** @type {AbortController | null} */
    let running = null;
    const form = new Form([...kind.generate_fields, ...forNew, seed], async () => {
      if (running) return running.abort();
      const { signal } = (running = new AbortController());
      form.setRunning(true);
      await alert.watch(async () => {
        const { name, text } = await api.generate(kind, form.settings, signal);
        await this.#desk.bring(sourceOf(name, text));
      });
      running = null;
      form.setRunning(false);
    });
    form.addSubmit("Generate");
    return card("A new one", form.element, alert.element);
  }

  #earlier() {
    const desk = this.#desk;
    const list = box("earlier");
    const made = card("Earlier work", list);
    const entry = (/** @type {Work} */ work) => {
      const { source, settings, corrections, draft, game } = work;
      const remarks = [
        Object.entries(settings).some(
          ([name, value]) => value && !(name === "number" && value === "1"),
        ) && "other settings",
        corrections.length > 0 && count(corrections.length, "correction"),
        draft !== null && "a typed text",
        game && `a game at ${count(game.moves, "move")}`,
      ];
      const restore = button(desk.nameOf(source), () => desk.restore(work), { style: "small" });
      restore.append(element("small", {}, remarks.filter(Boolean).join(", ")));
      return restore;
    };
    desk.watch(() => {
      fill(list, ...desk.earlier.map(entry));
      made.hidden = desk.earlier.length === 0;
    });
    return made;
  }
}
