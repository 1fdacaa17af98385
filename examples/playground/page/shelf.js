// What the browser keeps of one kind of puzzle: the work in hand, and earlier work that can be brought back.
//
// A record is JSON, which is written at once so that no reload can outrun it. Each tab has its own in
// `sessionStorage`, and the newest of all is in `localStorage`, for a new tab. Files are in `files.js`.

import { notices } from "./dom.js";

/** A later form must have a higher number, and be made from this one. */
const VERSION = 1;
const MOST_EARLIER = 12;

/** @typedef {{version: number, stamp: number, now: Work, earlier: Work[]}} Kept */

/** @param {Source} source @returns {Work} */
export function fresh(source) {
  return { source, settings: {}, corrections: [], draft: null, game: null };
}

export class Shelf {
  now = fresh({ name: "", sample: 0 });
  /** The latest first. @type {Work[]} */
  earlier = [];
  #key;
  /** That of the shared record when this tab last saw it. */
  #stamp = 0;

  /** @param {string} id */
  constructor(id) {
    this.#key = `puzzlewright:${id}`;
    const [shared, own] = [this.#load("localStorage"), this.#load("sessionStorage")];
    const kept = own ?? shared;
    if (kept) [this.now, this.earlier, this.#stamp] = [kept.now, kept.earlier, kept.stamp];
  }

  /** Changes the work in hand. @param {Partial<Work>} change */
  amend(change) {
    this.now = { ...this.now, ...change };
    this.#save();
  }

  /** Puts the work in hand aside, for `work`. @param {Work} work */
  replace(work) {
    const old = this.now;
    this.now = work;
    this.#setEarlier([old, ...this.earlier]);
    this.#save();
  }

  /** Lists `works` as earlier work, each once. @param {Work[]} works The latest first. */
  #setEarlier(works) {
    const texts = new Set(works.map((work) => JSON.stringify(work)));
    texts.delete(JSON.stringify(this.now));
    /** @type {Work[]} */
    const earlier = (this.earlier = [...texts].map((text) => JSON.parse(text)));
    while (earlier.length > MOST_EARLIER) earlier.splice(leastMissed(earlier, this.now), 1);
  }

  #save() {
    const shared = this.#load("localStorage");
    if (shared && shared.stamp !== this.#stamp) {
      // Another tab has written since. Its work goes second, so that Undo is still about this tab's.
      const [latest, rest] = [this.earlier.slice(0, 1), this.earlier.slice(1)];
      this.#setEarlier([...latest, shared.now, ...shared.earlier, ...rest]);
    }
    this.#stamp = Math.random();
    const text = JSON.stringify({
      version: VERSION,
      stamp: this.#stamp,
      now: this.now,
      earlier: this.earlier,
    });
    for (const area of /** @type {const} */ (["sessionStorage", "localStorage"])) {
      try {
        window[area].setItem(this.#key, text);
      } catch (error) {
        complain(error);
      }
    }
  }

  /** @param {"localStorage" | "sessionStorage"} area @returns {Kept | null} */
  #load(area) {
    try {
      const text = window[area].getItem(this.#key);
      if (text === null) return null;
      const kept = parse(text);
      if (kept) return kept;
      notices.say(
        "Your earlier work was saved by another version of the playground, or is damaged. It has been set aside, and not deleted.",
      );
      window[area].setItem(`${this.#key}:aside:${Date.now()}`, text);
      window[area].removeItem(this.#key);
    } catch (error) {
      complain(error);
    }
    return null;
  }
}

/** The place of the work to forget: one that is easily had again, else an older state of a puzzle that
 * is listed anyway, else the oldest. The latest is never it. @param {Work[]} earlier @param {Work} now */
function leastMissed(earlier, now) {
  /** Whether a later work has the same of these parts. @param {number} place @param {...keyof Work} parts */
  const isRepeated = (place, ...parts) => {
    const key = (/** @type {Work | undefined} */ work) =>
      JSON.stringify(parts.map((part) => work?.[part]));
    return [now, ...earlier.slice(0, place)].some((later) => key(later) === key(earlier[place]));
  };
  const isIdle = (/** @type {Work} */ work, /** @type {number} */ place) =>
    !work.game &&
    (isRepeated(place, "source", "corrections", "draft") ||
      ("sample" in work.source && !work.corrections.length && !work.draft));
  const places = [
    earlier.findLastIndex(isIdle),
    earlier.findLastIndex((_, place) => isRepeated(place, "source")),
  ];
  return places.find((place) => place > 0) ?? earlier.length - 1;
}

/** @param {string} text @returns {Kept | null} */
function parse(text) {
  const isWork = (/** @type {Work} */ { source, settings, corrections, draft, game }) =>
    typeof source.name === "string" &&
    Object.values(settings).every((value) => typeof value === "string") &&
    corrections.every(Array.isArray) &&
    (draft === null || typeof draft === "string") &&
    (game === null || typeof game.moves === "number");
  try {
    const kept = JSON.parse(text);
    return kept.version === VERSION && [kept.now, ...kept.earlier].every(isWork) ? kept : null;
  } catch {
    return null;
  }
}

/** Tells the user that storage failed. @param {unknown} error */
export function complain(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "This browser's storage is full" : "This browser forbids storage";
  notices.say(`${cause}, so your work may be lost when this page is closed or reloaded.`);
}
