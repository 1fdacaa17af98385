// Bar charts.

import { box, element } from "./dom.js";

/** @typedef {{label: string, series: number, value: number | null, text: string}} Bar */

/** The dot by which an algorithm is known in the table, the charts and the replay.
 * @param {number} series */
export function dot(series) {
  return element("span", { class: `dot series-${series % 10}` });
}

/**
 * @param {string} title
 * @param {Bar[]} bars
 * @param {number} [floor] Makes the scale logarithmic, from this value up.
 */
export function chart(title, bars, floor) {
  const scaled = (/** @type {number | null} */ value) =>
    floor ? Math.log(Math.max(1, (value ?? 0) / floor)) : (value ?? 0);
  const longest = Math.max(...bars.map(({ value }) => scaled(value))) || 1;
  const rows = bars.map(({ label, series, value, text }) => {
    const bar = box(`bar series-${series % 10}`);
    bar.style.width = `${(100 * scaled(value)) / longest}%`;
    bar.hidden = value === null;
    return box(
      "bar-row",
      element("span", {}, label),
      element("strong", {}, text),
      box("track", bar),
    );
  });
  const scale = floor !== undefined && element("small", {}, " (log scale)");
  return element("figure", { class: "chart" }, element("figcaption", {}, title, scale), ...rows);
}
