// A drawing, with parts that the mouse or the arrow keys can pick.

import { box, button, element, fill } from "./dom.js";
import { svgAddress } from "./pictures.js";

const SVG = "http://www.w3.org/2000/svg";
/** How many numbers fit along a drawing's side on a phone. */
const MOST_NUMBERS = 22;

/** @template {keyof SVGElementTagNameMap} T @param {T} tag */
export function shape(tag) {
  return document.createElementNS(SVG, tag);
}

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Stage {
  #image = element("img", { draggable: "false" });
  marks = shape("svg");
  #cursor = this.marks.appendChild(shape("polygon"));
  #spoken = element("span", { class: "unseen", "aria-live": "polite" });
  #axes = element("div", { class: "axes", "aria-hidden": "true" });
  #flags = box("flags");
  #plane = box("plane", this.#image, this.marks, this.#axes, this.#flags, this.#spoken);
  #paper = box("paper", this.#plane);
  element = box("stage", box("scroller", this.#paper));

  /** @type {Target[]} */
  #targets = [];
  #current = -1;
  /** The part of the drawing that is shown. */
  #view = new DOMRect(0, 0, 1, 1);
  /** @type {(target: number, isSecondary: boolean) => void} */
  #pick = () => {};

  /** @param {string} description @param {{zooms?: boolean}} [options] */
  constructor(description, { zooms = true } = {}) {
    this.#image.alt = description;
    this.marks.setAttribute("aria-hidden", "true");
    this.#paper.hidden = true;
    if (zooms) this.element.append(this.#zoomButton());
    this.#plane.addEventListener("pointermove", (event) => this.#point(this.#under(event)));
    this.#plane.addEventListener("pointerleave", () => this.#point(-1));
    this.#plane.addEventListener("click", (event) => this.#click(event, false));
    this.#plane.addEventListener("contextmenu", (event) => this.#click(event, true));
    this.#plane.addEventListener("keydown", (event) => this.#key(event));
    this.#plane.addEventListener("focus", () => {
      if (this.#current < 0 && this.#plane.matches(":focus-visible")) this.#point(0);
    });
  }

  /**
   * @param {Picture} picture
   * @param {{plane: Point, axes: Axes | null}} [board] Its axes are shown if they fit.
   * @param {Area} [part] What to show, if not all.
   */
  show({ svg, size }, board, part) {
    const [left, top, right, bottom] = part ?? [0, 0, ...size];
    const { width, height } = (this.#view = new DOMRect(left, top, right - left, bottom - top));
    const viewBox = `${left} ${top} ${width} ${height}`;
    this.#image.src = svgAddress(
      part ? `<svg xmlns="${SVG}" viewBox="${viewBox}">${svg}</svg>` : svg,
    );
    const axes = board?.plane.join() === size.join() ? board.axes : null;
    this.#paper.classList.toggle("has-axes", axes !== null);
    const columns = axes?.columns.map((x) => (x - left) / width) ?? [];
    const rows = axes?.rows.map((y) => (y - top) / height) ?? [];
    fill(this.#axes, ...numbers(columns, "left"), ...numbers(rows, "top"));
    this.marks.setAttribute("viewBox", viewBox);
    this.#paper.style.setProperty("--ratio", String(width / height));
    this.#paper.hidden = false;
  }

  /**
   * @param {Target[]} targets
   * @param {(target: number, isSecondary: boolean) => void} pick
   * @param {boolean} [takesArrows]
   */
  offer(targets, pick, takesArrows = true) {
    this.#targets = targets;
    this.#pick = pick;
    this.#point(this.#current < targets.length ? this.#current : -1);
    if (takesArrows && targets.length > 0) {
      this.#plane.tabIndex = 0;
      this.#plane.role = "application";
      this.#plane.ariaLabel = `${this.#image.alt}. Arrow keys move, and Enter clicks.`;
    } else {
      for (const name of ["tabindex", "role", "aria-label"]) this.#plane.removeAttribute(name);
    }
  }

  /** Puts a numbered button at the top left of each area.
   * @param {Area[]} areas @param {number} chosen @param {(place: number) => void} pick */
  flag(areas, chosen, pick) {
    const flags = areas.map(([left, top], place) => {
      const made = button(String(place + 1), () => pick(place), {
        style: place === chosen ? "small primary" : "small",
      });
      made.ariaLabel = `Puzzle ${place + 1}`;
      made.style.left = `${(100 * left) / this.#view.width}%`;
      made.style.top = `${(100 * top) / this.#view.height}%`;
      return made;
    });
    fill(this.#flags, ...flags);
  }

  #zoomButton() {
    const zoom = button("Zoom", () => {
      zoom.ariaPressed = String(this.element.classList.toggle("zoomed"));
    });
    zoom.className = "zoom small";
    zoom.ariaPressed = "false";
    return zoom;
  }

  /** @param {MouseEvent} event */
  #under({ clientX, clientY }) {
    const area = this.#plane.getBoundingClientRect();
    const x = this.#view.left + ((clientX - area.left) / area.width) * this.#view.width;
    const y = this.#view.top + ((clientY - area.top) / area.height) * this.#view.height;
    return this.#targets.findIndex(({ corners }) => encloses(corners, [x, y]));
  }

  /** @param {number} place */
  #point(place) {
    this.#current = place;
    this.#cursor.setAttribute("points", this.#targets[place]?.corners.join(" ") ?? "");
    this.#plane.classList.toggle("pointing", place >= 0);
  }

  /** @param {MouseEvent} event @param {boolean} isSecondary */
  #click(event, isSecondary) {
    const target = this.#under(event);
    if (target < 0) return;
    event.preventDefault();
    this.#pick(target, isSecondary);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const direction = ARROWS[event.key];
    if (direction && !event.altKey) {
      this.#point(this.#current < 0 ? 0 : neighbor(this.#targets, this.#current, direction));
      this.#spoken.textContent = this.#targets[this.#current]?.label ?? "";
      this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (["Enter", " "].includes(event.key) && this.#current >= 0) {
      this.#pick(this.#current, event.shiftKey);
    } else return;
    event.preventDefault();
  }
}

/** The numbers of an axis, from 1, as many as have room.
 * @param {number[]} places As shares of the side. @param {"left" | "top"} side */
function numbers(places, side) {
  const span = Math.max(...places) - Math.min(...places);
  const every = [1, 2, 5].find((step) => places.length - 1 <= step * span * MOST_NUMBERS) ?? 10;
  return places.flatMap((place, index) => {
    const made = element("span", { class: side }, String(index + 1));
    made.style[side] = `${100 * place}%`;
    return (index + 1) % every === 0 ? [made] : [];
  });
}

/** Whether a convex polygon holds a point. @param {Point[]} corners @param {Point} point */
function encloses(corners, [x, y]) {
  const sides = corners.map(([ax, ay], place) => {
    const [bx, by] = corners.at(place - 1) ?? [ax, ay];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  });
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/** The middle of its bounds, which lines up triangles that point opposite ways.
 * @param {Target} target @returns {Point} */
function middle({ corners }) {
  const between = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
  return [between(corners.map(([x]) => x)), between(corners.map(([, y]) => y))];
}

/** The nearest target in a direction, or the same one if there is none.
 * @param {Target[]} targets @param {number} from @param {Point} direction */
function neighbor(targets, from, [dx, dy]) {
  const middles = targets.map(middle);
  const [fromX, fromY] = middles[from] ?? [0, 0];
  let [best, least] = [from, Infinity];
  middles.forEach(([x, y], place) => {
    const along = (x - fromX) * dx + (y - fromY) * dy;
    const detour = along + 4 * Math.abs((x - fromX) * dy - (y - fromY) * dx);
    if (along > 0.5 && detour < least) [best, least] = [place, detour];
  });
  return best;
}
