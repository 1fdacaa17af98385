// The tab that solves: the search as it runs, and then the answer step by step.

import * as api from "./api.js";
import { Alert, box, button, card, element, figure, fill, reveal, verdictBox } from "./dom.js";
import { Form, numberField } from "./form.js";
import { duration, number, sentence } from "./format.js";
import { save } from "./pictures.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { chip, trail } from "./swatches.js";

/** Playing an answer takes about this long, unless its steps would then drag or blur. */
const PLAYING_MS = 15000;

export class SolveTab {
  #subject;
  #form;
  #submit;
  #stage = new Stage("The board");
  #alert = new Alert();
  #caption = element("p", { class: "caption", "aria-live": "polite" });
  #controls = box("controls");
  #shown = box("card shown", this.#stage.element, this.#caption, this.#controls);
  #result = box("side result");
  /** Of the search that is running, or whose answer is shown. @type {api.Searcher | null} */
  #searcher = null;
  #isRunning = false;
  /** @type {Stepper | null} */
  #stepper = null;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    const { algorithms, picture } = subject.board;
    const value = algorithms[0]?.value ?? "";
    const seconds = String(subject.board.seconds);
    this.#form = new Form(
      [
        { ...numberField("algorithm", "Algorithm", value), choices: algorithms },
        numberField("seconds", "Time limit (s)", seconds),
      ],
      () => (this.#isRunning ? this.#searcher?.stop() : this.#solve()),
    );
    const about = element("p", { class: "note" });
    const describe = () => {
      about.textContent =
        algorithms.find((each) => each.value === this.#form.settings.algorithm)?.about ?? "";
    };
    describe();
    this.#form.element.addEventListener("change", describe);
    this.#form.element.classList.add("search");
    this.#form.element.append(about);
    this.#submit = this.#form.addSubmit("Solve", "primary");
    this.#stage.show(picture, this.#subject.board);
    const side = box("side", card("Search", this.#form.element, this.#alert.element), this.#result);
    this.element = box("columns solving", this.#shown, side);
  }

  /** Solves, unless that is done or being done. */
  begin() {
    this.#submit.focus({ preventScroll: true });
    if (!this.#isRunning && !this.#stepper) this.#solve();
  }

  /** @param {string} key */
  key(key) {
    if (key === "Escape") this.#searcher?.stop();
    return this.#stepper?.key(key) ?? false;
  }

  async #solve() {
    const { board, life } = this.#subject;
    this.#searcher?.close();
    const [searcher, settings] = [
      (this.#searcher = new api.Searcher(board, life)),
      this.#form.settings,
    ];
    this.#isRunning = true;
    this.#stepper = null;
    fill(this.#controls);
    fill(this.#caption);
    this.#stage.show(board.picture, this.#subject.board);
    this.#form.setRunning(true);
    const listen = this.#showProgress(Number(settings.seconds || board.seconds));
    await this.#alert.watch(async () => {
      const done = await searcher.run(settings, listen).finally(() => fill(this.#result));
      const algorithm = board.algorithms.find(({ value }) => value === settings.algorithm);
      this.#showResult(searcher, done, `By: ${algorithm?.label}`);
    });
    this.#isRunning = false;
    this.#form.setRunning(false);
  }

  /** @param {number} seconds @returns {(news: News) => void} */
  #showProgress(seconds) {
    const bar = element("progress", {
      max: String(1000 * seconds),
      value: "0",
      "aria-label": "Time used",
    });
    const [figures, best] = [box("figures"), box("best")];
    fill(this.#result, card("Searching…", bar, figures, best));
    const heard = new Set();
    return (news) => {
      // The first news of each kind changes the layout, which on a phone would hide Cancel and the progress.
      if (!heard.has(news.event)) requestAnimationFrame(() => reveal(figures));
      heard.add(news.event);
      if (news.event === "progress") {
        bar.value = news.work.milliseconds;
        const bound = news.lower_bound >= 1 && figure("At least", number(news.lower_bound));
        fill(
          figures,
          figure("Time", duration(bar.value)),
          figure("Expanded", number(news.work.expanded)),
          bound,
        );
      } else if (news.event === "improved") {
        this.#stage.show(news.picture, this.#subject.board);
        const label = `Best so far · ${this.#subject.kind.score}`;
        fill(best, figure(label, number(news.path.score)), trail(news.path, 60));
      }
    };
  }

  /** @param {api.Searcher} searcher @param {Done} done @param {string} credit */
  #showResult(searcher, { run, summary: { verdict, work, path } }, credit) {
    const figures = box(
      "figures",
      figure("Time", duration(work.milliseconds)),
      figure("Expanded", number(work.expanded)),
      figure("Generated", number(work.generated)),
    );
    const saves = ["svg", "png"].map((format) =>
      button(
        `Save as ${format.toUpperCase()}`,
        () =>
          this.#alert.watch(async () =>
            save(await searcher.sheet(run), `${this.#subject.kind.id}-solution`, format),
          ),
        { style: "small" },
      ),
    );
    fill(
      this.#result,
      box(
        "card",
        verdictBox(verdict),
        element("p", { class: "note" }, credit),
        figures,
        path && box("row", ...saves),
      ),
      path && this.#walk(searcher, run, path),
    );
    if (!path) this.#revealVerdict();
  }

  #revealVerdict() {
    reveal(this.#result.querySelector(".verdict"));
  }

  /** Puts the stepper under the board, and returns the list of steps.
   * @param {api.Searcher} searcher @param {number} run @param {Path} path */
  #walk(searcher, run, { length, opening, steps }) {
    const items = steps.map(({ swatch, text }, place) => {
      const item = button("", () => {
        stepper.go(place);
        reveal(this.#shown);
      });
      item.append(element("small", {}, String(place + 1)), chip(swatch), element("span", {}, text));
      item.tabIndex = -1;
      return element("li", {}, item);
    });
    const list = element("ol", { class: "steps" }, ...items);
    const show = async (/** @type {number} */ made) => {
      const { picture, next } = await searcher.frame(run, made);
      if (this.#stepper !== stepper) return;
      this.#stage.show(picture, this.#subject.board);
      const isFirst = !this.#caption.hasChildNodes();
      const place = next ? `Step ${number(made + 1)} of ${number(length)}` : "Done";
      fill(this.#caption, element("strong", {}, place), next && ` ${sentence(next.text)}`);
      items.forEach((item, own) => (item.ariaCurrent = String(own === made)));
      const item = items[made];
      if (item) list.scrollTop = item.offsetTop - list.clientHeight / 2;
      if (!isFirst) return;
      // Only now has the board its height. It matters more if they do not both fit.
      this.#revealVerdict();
      reveal(this.#shown);
    };
    const pace = Math.min(700, Math.max(40, PLAYING_MS / length));
    const stepper = (this.#stepper = new Stepper(length, pace, (made) =>
      this.#alert.watch(() => show(made)),
    ));
    fill(this.#controls, stepper.element);
    stepper.go(opening);
    const rest = length - steps.length;
    const more =
      rest > 0 && element("p", { class: "note" }, `The slider reaches ${number(rest)} more.`);
    return length > 0 && card("Steps", list, more);
  }
}
