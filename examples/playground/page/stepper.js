// Stepping and playing through frames.

import { box, button, dim, element } from "./dom.js";

export class Stepper {
  #slider = element("input", { type: "range", min: "0", "aria-label": "Step" });
  #play = button("Play", () => this.toggle(), { style: "primary play" });
  #back = [
    arrow("⇤", "First step", () => this.go(0)),
    arrow("←", "Previous step", () => this.go(this.#place - 1)),
  ];
  #ahead = [
    arrow("→", "Next step", () => this.go(this.#place + 1)),
    arrow("⇥", "Last step", () => this.go(Infinity)),
  ];
  element = box("stepper", box("row", ...this.#back, this.#play, ...this.#ahead), this.#slider);

  #last;
  #pace;
  #show;
  #place = 0;
  #shown = -1;
  /** @type {Promise<void>} */
  #drawing = Promise.resolve();
  /** Stands for the playing that is going on. @type {object | null} */
  #playing = null;

  /**
   * @param {number} last The last frame's number.
   * @param {number} pace Milliseconds for a frame.
   * @param {(place: number) => Promise<void>} show
   */
  constructor(last, pace, show) {
    this.#last = last;
    this.#pace = pace;
    this.#show = show;
    this.#slider.max = String(last);
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
  }

  /** @param {number} place */
  go(place) {
    this.#setPlaying(null);
    return this.#move(place);
  }

  async toggle() {
    if (this.#playing) return this.#setPlaying(null);
    const turn = this.#setPlaying({});
    let next = this.#place < this.#last ? this.#place + 1 : 0;
    while (this.#playing === turn && next <= this.#last && this.element.checkVisibility()) {
      const rest = new Promise((resolve) =>
        setTimeout(resolve, next < this.#last ? this.#pace : 0),
      );
      await Promise.all([this.#move(next++), rest]);
    }
    if (this.#playing === turn) this.#setPlaying(null);
  }

  /** @param {string} key */
  key(key) {
    const place = {
      ArrowLeft: this.#place - 1,
      ArrowRight: this.#place + 1,
      Home: 0,
      End: Infinity,
    }[key];
    if (place !== undefined) this.go(place);
    else if (key === "p") this.toggle();
    return place !== undefined || key === "p";
  }

  /** @param {object | null} turn */
  #setPlaying(turn) {
    this.#play.textContent = turn ? "Pause" : "Play";
    return (this.#playing = turn);
  }

  /** Frames are drawn one at a time, and any that is passed meanwhile is skipped.
   * @param {number} place */
  #move(place) {
    this.#place = Math.max(0, Math.min(place, this.#last));
    this.#slider.valueAsNumber = this.#place;
    for (const each of this.#back) dim(each, this.#place === 0);
    for (const each of this.#ahead) dim(each, this.#place === this.#last);
    return (this.#drawing = this.#drawing.then(() => {
      if (this.#shown !== this.#place) return this.#show((this.#shown = this.#place));
    }));
  }
}

/** @param {string} symbol @param {string} label @param {() => void} press */
function arrow(symbol, label, press) {
  const made = button(symbol, press, { style: "icon" });
  made.ariaLabel = made.title = label;
  return made;
}
