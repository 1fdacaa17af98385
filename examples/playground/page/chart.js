// Bar charts.

import { box, element } from "./dom.js";

/** @typedef {{label: string, series: number, value: number | null, text: string, isStopped: boolean}} Bar */

/** On a linear scale, a bar over so many times the median is cut short, lest it flatten the others. */
const OUTLIER = 4;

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
  const lengths = bars
    .flatMap(({ value }) => (value === null ? [] : scaled(value)))
    .sort((a, b) => a - b);
  const median = lengths[(lengths.length - 1) >> 1] ?? 0;
  const usual = lengths.filter((length) => floor || length <= OUTLIER * median);
  const longest = Math.max(0, ...usual) * (usual.length < lengths.length ? 1.25 : 1) || 1;
  const rows = bars.map(({ label, series, value, text, isStopped }) => {
    const bar = box(`bar series-${series % 10}`);
    bar.style.width = `${100 * Math.min(1, scaled(value) / longest)}%`;
    bar.classList.toggle("cut", scaled(value) > longest);
    bar.classList.toggle("stopped", isStopped);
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
