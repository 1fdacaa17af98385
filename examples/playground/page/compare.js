// The tab that runs several algorithms on one puzzle.

import * as api from "./api.js";
import { chart, dot } from "./chart.js";
import { Alert, box, button, card, element, fill } from "./dom.js";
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
    this.#isRunning ? this.#cancel() : this.#compare(),
  );
  /** @type {api.Searcher | null} */
  #searcher = null;
  #isRunning = false;
  #isCanceled = false;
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
    if (key === "Escape") this.#cancel();
    return this.#stepper?.key(key) ?? false;
  }

  #cancel() {
    this.#isCanceled = true;
    this.#searcher?.stop();
  }

  async #compare() {
    this.#searcher?.close();
    const searcher = (this.#searcher = new api.Searcher(this.#subject.board, this.#subject.life));
    [this.#isRunning, this.#isCanceled, this.#stepper] = [true, false, null];
    this.#form.setRunning(true);
    await this.#alert.watch(() => this.#runAll(searcher));
    this.#isRunning = false;
    this.#form.setRunning(false);
  }

  /** One after another, so that none slows another down. @param {api.Searcher} searcher */
  async #runAll(searcher) {
    const { kind, board } = this.#subject;
    const chosen = board.algorithms.flatMap((each, series) =>
      this.#boxes[series]?.checked ? { ...each, series } : [],
    );
    if (chosen.length === 0) throw new Error("Choose at least one algorithm.");
    const rows = chosen.map(({ label, series }) => new Row(label, series));
    const heads = ["Algorithm", "Outcome", kind.score, "Expanded", "Generated", "Time", "Path"];
    for (const { element: row } of rows)
      heads.forEach((head, place) => row.cells[place]?.setAttribute("data-label", head));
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
        if (this.#isCanceled) break;
        rows[place]?.begin(() => searcher.stop());
        const done = await searcher.run({ ...settings, algorithm: value }, (news) =>
          rows[place]?.hear(news),
        );
        rows[place]?.finish(done.summary);
        entries.push({ label, series, done });
      }
    } finally {
      for (const row of rows.slice(entries.length)) row.say("Not run");
    }
    if (entries.length === 0) return;
    rows[best(kind, entries)]?.praise();
    if (
      !this.#isCanceled &&
      2 * entries.filter(({ done }) => !done.summary.path).length > entries.length
    ) {
      const advice = "Most found no answer. A smaller puzzle or more time shows how they differ.";
      table.parentElement?.after(element("p", { class: "note" }, advice));
    }
    const replayed = replay(searcher, entries);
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

  /** @param {() => void} skip */
  begin(skip) {
    fill(this.#outcome, "Searching… ", button("Skip", skip, { style: "small" }));
  }

  praise() {
    this.element.classList.add("winner");
    this.#outcome.prepend(element("span", { class: "badge" }, "Best"));
  }

  /** @param {News} news */
  hear(news) {
    if (news.event === "progress") this.#showWork(news.work);
    if (news.event === "improved") this.#showPath(news.path);
  }

  /** @param {Summary} summary */
  finish({ verdict, work, path, is_stopped: isStopped }) {
    this.element.classList.toggle("stopped", isStopped);
    const headline = element("span", { class: `verdict ${verdict.proof}` }, verdict.headline);
    fill(this.#outcome, headline, element("small", {}, verdict.details.map(sentence).join(" ")));
    if (isStopped) this.#outcome.prepend(element("span", { class: "badge" }, "Stopped"));
    this.#showWork(work);
    this.#showPath(path);
  }

  /** @param {Effort} work */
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

/** The place of the best answer: by score if that can be better or worse, then by proof, then by time.
 * @param {Kind} kind @param {Entry[]} entries */
function best(kind, entries) {
  const answered = entries.map(({ done }) => done.summary).filter(({ path }) => path);
  // Where solutions are reviewed for being unique, all are equally good.
  const sign = kind.reviews ? 0 : kind.high_scores_win ? -1 : 1;
  const score = (/** @type {Summary} */ { path }) => sign * Math.round(1000 * (path?.score ?? 0));
  const doubt = (/** @type {Summary} */ { verdict }) => Number(verdict.proof !== "proven");
  answered.sort(
    (a, b) =>
      score(a) - score(b) || doubt(a) - doubt(b) || a.work.milliseconds - b.work.milliseconds,
  );
  return entries.findIndex(({ done }) => done.summary === answered[0]);
}

/** @param {Kind} kind @param {Entry[]} entries */
function charts(kind, entries) {
  /** @param {(summary: Summary) => number | null} measure @param {(value: number) => string} write */
  const bars = (measure, write) =>
    entries.map(({ label, series, done }) => {
      const value = measure(done.summary);
      const { is_stopped: isStopped } = done.summary;
      const text = value === null ? "no answer" : write(value) + (isStopped ? ", stopped" : "");
      return { label, series, value, text, isStopped };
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
