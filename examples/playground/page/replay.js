// The states that several searches explored, side by side.

import { dot } from "./chart.js";
import { Alert, box, card, element } from "./dom.js";
import { number } from "./format.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";

/** @import { Searcher } from "./api.js" */
/** @typedef {{label: string, series: number, done: Done}} Entry */

/** @param {Searcher} searcher @param {Entry[]} entries */
export function replay(searcher, entries) {
  const alert = new Alert();
  const panels = entries.map((entry) => panel(searcher, entry));
  const last = Math.max(1, ...entries.map(({ done }) => done.summary.explored));
  const show = (/** @type {number} */ place) =>
    Promise.all(panels.map((each) => each.show(place / last)));
  const pace = Math.max(80, Math.min(500, 8000 / last));
  const stepper = new Stepper(last, pace, (place) => alert.watch(() => show(place)));
  stepper.go(0);
  const note = "An even sample of the states that each one expanded, and then its answer.";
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

/** @param {Searcher} searcher @param {Entry} entry */
function panel(searcher, { label, series, done: { run, summary } }) {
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
      const { explored, path } = summary;
      // The answer follows the states, and is shown only at the very end.
      const isAnswer = path !== null && (share === 1 || explored === 0);
      const wanted = isAnswer ? explored : Math.min(explored - 1, Math.floor(share * explored));
      if (wanted < 0 || wanted === shown) return;
      shown = wanted;
      const frame = await (isAnswer
        ? searcher.frame(run, path.length)
        : searcher.explored(run, wanted));
      stage.show(frame.picture);
      place.textContent = "ordinal" in frame ? `State ${number(frame.ordinal + 1)}` : "Its answer";
    },
  };
}
