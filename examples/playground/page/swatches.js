// Colors and marks, as chips and as buttons.

import { box, button, element } from "./dom.js";
import { number } from "./format.js";

/** @param {Swatch} swatch */
export function chip({ symbol, fill, ink, label }) {
  const made = element("span", { class: "chip", title: label }, symbol);
  made.style.background = fill;
  made.style.color = ink;
  return made;
}

/** An answer's first `most` moves, in a row. @param {Path} path @param {number} most */
export function trail({ steps, length }, most) {
  const chips = steps.slice(0, most).map((step) => chip(step.swatch));
  const more = length - chips.length;
  return box("trail", ...chips, more > 0 && element("small", {}, `+${number(more)}`));
}

/** A row of swatches. One is in hand, unless they are given something to do at once. */
export class Palette {
  chosen = 0;
  #swatches;
  #press;
  #buttons;

  /** @param {Swatch[]} swatches @param {(place: number) => void} [press] */
  constructor(swatches, press) {
    this.#swatches = swatches;
    this.#press = press;
    this.#buttons = swatches.map((swatch, place) => {
      const made = button("", () => this.choose(place), { style: "swatch" });
      made.append(chip(swatch));
      made.ariaLabel = swatch.label;
      made.dataset.label = swatch.label;
      return made;
    });
    this.element = box("palette", ...this.#buttons);
    if (!press) this.choose(0);
  }

  get inHand() {
    return this.#swatches[this.chosen];
  }

  /** @param {number} place */
  choose(place) {
    if (this.#press) return this.#press(place);
    this.chosen = place;
    this.#buttons.forEach((each, own) => (each.ariaPressed = String(own === place)));
  }

  /** Chooses the swatch that bears `key`, if there is one. @param {string} key */
  key(key) {
    const place = this.#swatches.findIndex(({ symbol }) => symbol.toLowerCase() === key);
    if (place >= 0) this.choose(place);
    return place >= 0;
  }
}
