// Drawings as images and as files.

import { element } from "./dom.js";

/** Phones refuse a larger canvas. */
const MOST_PIXELS = 12e6;
const LONGEST_SIDE = 16000;

/** As an image, a drawing can run no script and load nothing. @param {string} svg */
export function svgAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @param {string} svg @param {(longerSide: number) => number} scaleFor @returns {Promise<Blob>} */
export async function toPng(svg, scaleFor) {
  const image = element("img", { src: svgAddress(svg) });
  await image.decode().catch(() => Promise.reject(new Error("the SVG file cannot be drawn")));
  const [width, height] = [image.naturalWidth || 1000, image.naturalHeight || 1000];
  const side = Math.max(width, height);
  const scale = Math.min(
    scaleFor(side),
    LONGEST_SIDE / side,
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Has the browser save a drawing. @param {string} svg @param {string} name @param {string} format */
export async function save(svg, name, format) {
  const file =
    format === "png" ? await toPng(svg, () => 2) : new Blob([svg], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
