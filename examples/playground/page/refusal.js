// Why a file was not read, and what else can be tried with it. The puzzle that is shown stays as it was.

import * as api from "./api.js";
import { Cropper } from "./crop.js";
import { box, button, element, fill } from "./dom.js";
import { Form, numberField } from "./form.js";
import { sentence } from "./format.js";

/** A larger file is not tried as the other puzzles. */
const MOST_TRIED_BYTES = 20e6;

/** @param {import("./desk.js").Desk} desk @param {Refused} refused @param {Others} others */
export function refusal(desk, { work, file, message, puzzles }, others) {
  const { source, settings } = work;
  const isNew = source !== desk.work.source;
  const stays = desk.subject
    ? ` The puzzle below is ${isNew ? "the one from before" : "as it was"}.`
    : "";
  const what = `“${desk.nameOf(source)}” was not read${isNew ? "" : " that way"}.`;
  const alert = element(
    "p",
    { class: "alert", role: "alert" },
    `${what} ${sentence(message)}${stays}`,
  );
  const buttons = box(
    "row",
    button("Dismiss", () => desk.dismiss(), { style: "small" }),
  );
  const made = box("card refusal", alert, buttons);
  if (!file || !isNew) return made;

  const retry = (/** @type {Settings} */ change) => desk.bring(source, { ...settings, ...change });
  const number = {
    ...numberField("number", "Puzzle in the file"),
    range: /** @type {Point} */ ([1, puzzles]),
  };
  const fields = [...(puzzles > 1 ? [number] : []), ...desk.kind.read_fields];
  const form = new Form(fields, () => retry(form.settings));
  form.settings = { number: "1", ...settings };
  form.addSubmit("Try again with these");
  const cropping = box("cropping");
  made.append(...(fields.length > 0 ? [form.element] : []), cropping);
  createImageBitmap(file).then(
    (picture) => {
      picture.close();
      const crop = () =>
        fill(
          cropping,
          new Cropper(file, (part) => retry({ ...form.settings, crop: part })).element,
        );
      buttons.append(button("Crop it", crop, { style: "small" }));
    },
    () => {},
  );
  otherReaders(desk, source, file, others).then((offers) => buttons.prepend(...offers));
  return made;
}

/** A button for each other kind that reads the file with the fewest doubts, unless the desk changes first.
 * @param {import("./desk.js").Desk} desk @param {Source} source @param {Blob} file @param {Others} others */
export async function otherReaders(desk, source, file, others, mostDoubts = Infinity) {
  if (file.size > MOST_TRIED_BYTES) return [];
  const trying = new AbortController();
  desk.addEventListener("change", () => trying.abort(), { once: true });
  const rest = others.kinds.filter((kind) => kind !== desk.kind);
  const readers = await api.readers(rest, file, trying.signal).catch(() => []);
  const fewest = Math.min(mostDoubts, ...readers.map(({ doubts }) => doubts));
  const open = (/** @type {Kind} */ kind) => {
    desk.dismiss();
    others.bring(kind, source);
  };
  return readers
    .filter(({ doubts }) => doubts === fewest)
    .map(({ kind }) =>
      button(`Open it in ${kind.name}`, () => open(kind), { style: "small primary" }),
    );
}
