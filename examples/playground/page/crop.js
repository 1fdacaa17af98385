// Choosing a part of a picture, by dragging a box over it.

import { box, element } from "./dom.js";

/** A smaller box, in the screen's pixels, is a slip of the finger. */
const LEAST_SIDE = 12;

export class Cropper {
  /** @param {Blob} file @param {(crop: string) => void} done Is given `X0,Y0,X1,Y1`, in the picture's pixels. */
  constructor(file, done) {
    const image = element("img", {
      src: URL.createObjectURL(file),
      alt: "Your picture",
      draggable: "false",
    });
    image.addEventListener("load", () => URL.revokeObjectURL(image.src));
    const frame = box("frame");
    const area = box("crop", image, frame);
    this.element = box(
      "side",
      element("p", { class: "note" }, "Drag a box around the puzzle."),
      area,
    );

    /** Where the pointer is, as shares of the picture's sides. @param {PointerEvent} event @returns {Point} */
    const place = ({ clientX, clientY }) => {
      const { left, top, width, height } = image.getBoundingClientRect();
      const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
      return [within((clientX - left) / width), within((clientY - top) / height)];
    };
    area.addEventListener("pointerdown", (down) => {
      area.setPointerCapture(down.pointerId);
      const [x, y] = place(down);
      const boxTo = (/** @type {PointerEvent} */ event) => {
        const [toX, toY] = place(event);
        return {
          left: Math.min(x, toX),
          top: Math.min(y, toY),
          right: Math.max(x, toX),
          bottom: Math.max(y, toY),
        };
      };
      area.onpointermove = (event) => {
        const { left, top, right, bottom } = boxTo(event);
        frame.style.inset = [top, 1 - right, 1 - bottom, left]
          .map((share) => `${100 * share}%`)
          .join(" ");
      };
      area.onpointerup = (event) => {
        area.onpointermove = area.onpointerup = null;
        frame.style.inset = "";
        const { left, top, right, bottom } = boxTo(event);
        if (Math.min((right - left) * image.width, (bottom - top) * image.height) < LEAST_SIDE)
          return;
        const [width, height] = [image.naturalWidth, image.naturalHeight];
        done([left * width, top * height, right * width, bottom * height].map(Math.round).join());
      };
    });
  }
}
