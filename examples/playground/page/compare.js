// The tab that runs several algorithms on one puzzle.

import * as api from "./api.js";
import { chart, dot } from "./chart.js";
import { Alert, box, card, element, fill } from "./dom.js";
import { Form, numberField } from "./form.js";
import { duration, number, sentence } from "./format.js";
import { replay } from "./replay.js";
import { trail } from "./swatches.js";

/** @import { Entry } from "./replay.js" */

const CHOSEN_AT_FIRST = 5;

export class CompareTab {
  #subject;
  #boxes;
  #alert = new Alert();
  #results = box("side");
  #form = new Form([numberField("seconds", "Time limit for each (s)", "2")], () =>
    this.#search ? this.#search.stop() : this.#compare(),
  );
  /** @type {api.Search | null} */
  #search = null;
  /** @type {import("./stepper.js").Stepper | null} */
  #stepper = null;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    const list = box("choices");
    this.#boxes = subject.board.algorithms.map(({ label, about }, place) => {
      const tick = element("input", { type: "checkbox" });
      tick.checked = place < CHOSEN_AT_FIRST;
      list.append(
        element("label", {}, tick, element("strong", {}, label), element("small", {}, about)),
      );
      return tick;
    });
    this.#form.addSubmit("Compare", "primary");
    this.#form.element.classList.add("inline");
    this.element = box(
      "side",
      card("Algorithms", list, this.#form.element, this.#alert.element),
      this.#results,
    );
  }

  /** @param {string} key */
  key(key) {
    if (key === "Escape") this.#search?.stop();
    return this.#stepper?.key(key) ?? false;
  }

  async #compare() {
    const search = (this.#search = new api.Search());
    this.#form.setRunning(true);
    this.#stepper = null;
    await this.#alert.watch(() => this.#runAll(search));
    this.#search = null;
    this.#form.setRunning(false);
  }

  /** One after another, so that none slows another down. @param {api.Search} search */
  async #runAll(search) {
    const { kind, board, life } = this.#subject;
    const chosen = board.algorithms.flatMap((each, series) =>
      this.#boxes[series]?.checked ? { ...each, series } : [],
    );
    if (chosen.length === 0) throw new Error("Choose at least one algorithm.");
    const rows = chosen.map(({ label, series }) => new Row(label, series));
    const heads = ["Algorithm", "Outcome", kind.score, "Expanded", "Generated", "Time", "Path"];
    const table = element(
      "table",
      {},
      element(
        "thead",
        {},
        element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head))),
      ),
      element("tbody", {}, ...rows.map((row) => row.element)),
    );
    fill(
      this.#results,
      card("Results", element("div", { class: "scroller", tabindex: "0" }, table)),
    );
    this.#results.scrollIntoView({ block: "nearest" });
    const { settings } = this.#form;
    /** @type {Entry[]} */
    const entries = [];
    try {
      for (const [place, { value, label, series }] of chosen.entries()) {
        if (search.isStopped) break;
        const done = await search.run(board, { ...settings, algorithm: value }, life, (news) =>
          rows[place]?.hear(news),
        );
        rows[place]?.finish(done.summary);
        entries.push({ label, series, done });
      }
    } finally {
      for (const row of rows.slice(entries.length)) row.say("Not run");
    }
    if (entries.length === 0) return;
    if (
      !search.isStopped &&
      2 * entries.filter(({ done }) => !done.summary.path).length > entries.length
    ) {
      const advice = "Most found no answer. A smaller puzzle or more time shows how they differ.";
      table.parentElement?.after(element("p", { class: "note" }, advice));
    }
    const replayed = replay(entries);
    this.#stepper = replayed.stepper;
    this.#results.append(charts(kind, entries), replayed.element);
  }
}

class Row {
  #outcome = element("td", {}, "Waiting");
  #score = element("td");
  #work = [element("td"), element("td"), element("td")];
  #path = element("td");

  /** @param {string} label @param {number} series */
  constructor(label, series) {
    const head = element("th", { scope: "row" }, dot(series), label);
    this.element = element("tr", {}, head, this.#outcome, this.#score, ...this.#work, this.#path);
  }

  /** @param {string} text */
  say(text) {
    this.#outcome.textContent = text;
  }

  /** @param {News} news */
  hear(news) {
    this.say("Searching…");
    if (news.event === "progress") this.#showWork(news.work);
    if (news.event === "improved") this.#showPath(news.path);
  }

  /** @param {Summary} summary */
  finish({ verdict, work, path }) {
    const headline = element("span", { class: `verdict ${verdict.proof}` }, verdict.headline);
    fill(this.#outcome, headline, element("small", {}, verdict.details.map(sentence).join(" ")));
    this.#showWork(work);
    this.#showPath(path);
  }

  /** @param {Work} work */
  #showWork({ expanded, generated, milliseconds }) {
    const texts = [number(expanded), number(generated), duration(milliseconds)];
    this.#work.forEach((cell, place) => (cell.textContent = texts[place] ?? ""));
  }

  /** @param {Path | null} path */
  #showPath(path) {
    this.#score.textContent = path ? number(path.score) : "–";
    fill(this.#path, path && trail(path, 40));
  }
}

/** @param {Kind} kind @param {Entry[]} entries */
function charts(kind, entries) {
  /** @param {(summary: Summary) => number | null} measure @param {(value: number) => string} write */
  const bars = (measure, write) =>
    entries.map(({ label, series, done }) => {
      const value = measure(done.summary);
      return { label, series, value, text: value === null ? "no answer" : write(value) };
    });
  return box(
    "card charts",
    chart(
      kind.score,
      bars(({ path }) => path?.score ?? null, number),
    ),
    chart(
      "Nodes expanded",
      bars(({ work }) => work.expanded, number),
      1,
    ),
    chart(
      "Time",
      bars(({ work }) => work.milliseconds, duration),
      0.01,
    ),
  );
}
