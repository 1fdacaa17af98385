// Pieces that are dragged, turned and flipped, over a game's picture.

import { box, button } from "./dom.js";
import { ARROWS, shape } from "./stage.js";

/** A shorter drag, in the screen's pixels, only picks the piece. */
const LEAST_DRAG = 4;

export class Pieces {
  buttons = box(
    "row handling",
    button("↺ Turn", () => this.key("q"), { key: "Q" }),
    button("↻ Turn", () => this.key("e"), { key: "E" }),
    button("Flip", () => this.key("m"), { key: "M" }),
  );
  #layer;
  #act;
  /** @type {Piece[]} */
  #pieces = [];
  /** @type {SVGElement[]} */
  #shapes = [];
  #chosen = 0;

  /** @param {SVGSVGElement} layer @param {(action: Action) => void} act */
  constructor(layer, act) {
    this.#layer = layer;
    this.#act = act;
    layer.removeAttribute("aria-hidden");
  }

  /** @param {Piece[]} pieces */
  show(pieces) {
    this.#pieces = pieces;
    pieces.forEach(({ swatch, corners, is_placed: isPlaced }, place) => {
      const made = (this.#shapes[place] ??= this.#newShape(place));
      made.setAttribute("points", corners.join(" "));
      made.removeAttribute("transform");
      made.style.fill = swatch.fill;
      made.ariaLabel = isPlaced ? `${swatch.label}, on the figure` : swatch.label;
      made.classList.toggle("placed", isPlaced);
    });
    this.#choose(this.#chosen);
  }

  /** @param {string} key */
  key(key) {
    const [direction, stride] = [ARROWS[key], this.#pieces[this.#chosen]?.stride ?? 0];
    if (direction) this.#handle({ by: [direction[0] * stride, direction[1] * stride] });
    else if (key === "q" || key === "e") this.#handle({ turns: key === "e" ? 1 : -1 });
    else if (key === "m") this.#handle({ flips: true });
    else return false;
    return true;
  }

  /** @param {{by?: Point, turns?: number, flips?: boolean}} change */
  #handle(change) {
    this.#act({
      action: "handle",
      target: this.#chosen,
      by: [0, 0],
      turns: 0,
      flips: false,
      ...change,
    });
  }

  /** @param {number} place */
  #choose(place) {
    this.#chosen = place;
    this.#shapes.forEach((each, own) => each.classList.toggle("chosen", own === place));
  }

  /** @param {number} place */
  #newShape(place) {
    const made = this.#layer.appendChild(shape("polygon"));
    made.classList.add("piece");
    made.tabIndex = 0;
    made.role = "button";
    made.addEventListener("focus", () => this.#choose(place));
    made.addEventListener("pointerdown", (down) => {
      this.#choose(place);
      this.#layer.append(made);
      made.setPointerCapture(down.pointerId);
      const zoom = this.#layer.viewBox.baseVal.width / this.#layer.getBoundingClientRect().width;
      /** @param {PointerEvent} event @returns {Point} */
      const moved = (event) => [
        (event.clientX - down.clientX) * zoom,
        (event.clientY - down.clientY) * zoom,
      ];
      made.onpointermove = (event) => made.setAttribute("transform", `translate(${moved(event)})`);
      made.onpointerup = made.onpointercancel = (event) => {
        made.onpointermove = made.onpointerup = made.onpointercancel = null;
        const by = moved(event);
        if (event.type === "pointerup" && Math.hypot(...by) >= LEAST_DRAG * zoom)
          this.#handle({ by });
        else made.removeAttribute("transform");
      };
    });
    return made;
  }
}
