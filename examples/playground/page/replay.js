// The states that several searches explored, side by side.

import * as api from "./api.js";
import { dot } from "./chart.js";
import { Alert, box, card, element } from "./dom.js";
import { number } from "./format.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";

/** @typedef {{label: string, series: number, done: Done}} Entry */

/** @param {Entry[]} entries */
export function replay(entries) {
  const alert = new Alert();
  const panels = entries.map(panel);
  const last = Math.max(1, ...entries.map(({ done }) => done.summary.explored - 1));
  const show = (/** @type {number} */ place) =>
    Promise.all(panels.map((each) => each.show(place / last)));
  const pace = Math.max(80, Math.min(500, 8000 / last));
  const stepper = new Stepper(last, pace, (place) => alert.watch(() => show(place)));
  stepper.go(0);
  const note = "An even sample of the states that each one expanded, from its first to its last.";
  const grid = box("replays", ...panels.map((each) => each.element));
  return {
    stepper,
    element: card(
      "Replay",
      element("p", { class: "note" }, note),
      stepper.element,
      alert.element,
      grid,
    ),
  };
}

/** @param {Entry} entry */
function panel({ label, series, done: { run, summary } }) {
  const stage = new Stage(`A state that ${label} explored`, { zooms: false });
  const place = element("small", {}, "It expanded no state.");
  let shown = -1;
  return {
    element: element(
      "figure",
      {},
      element("figcaption", {}, dot(series), label),
      stage.element,
      place,
    ),
    /** @param {number} share */
    async show(share) {
      const wanted = Math.round(share * (summary.explored - 1));
      if (summary.explored === 0 || wanted === shown) return;
      const { picture, ordinal } = await api.explored(run, (shown = wanted));
      stage.show(picture);
      place.textContent = `State ${number(ordinal + 1)}`;
    },
  };
}
