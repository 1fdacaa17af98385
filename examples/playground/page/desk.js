// One kind of puzzle's work: the single state from which the tabs are drawn, and the ways to change it.

import * as api from "./api.js";
import { contentOf, keep } from "./files.js";
import { Shelf, fresh } from "./shelf.js";

export class Desk extends EventTarget {
  /** The work in hand, as it was read. @type {Subject | null} */
  subject = null;
  /** The work that was offered last, if it could not be read. @type {Refused | null} */
  refused = null;
  /** What replaced the work before, while that is news. */
  replacement = "";
  isBusy = false;

  #shelf;
  /** While another file is being read, a change to the old one must not take its place. */
  #isBringing = false;
  #life = new AbortController();
  #loading = new AbortController();
  /** The corrections that are being read. @type {Point[] | null} */
  #pending = null;

  /** @param {Kind} kind */
  constructor(kind) {
    super();
    this.kind = kind;
    this.#shelf = new Shelf(kind.id);
    this.ready = this.#begin();
  }

  get work() {
    return this.#shelf.now;
  }

  get earlier() {
    return this.#shelf.earlier;
  }

  get corrections() {
    return this.#pending ?? this.work.corrections;
  }

  /** @param {Source} source */
  nameOf(source) {
    return "sample" in source ? `Sample: ${this.kind.samples[source.sample]?.name}` : source.name;
  }

  /** Calls `draw` after each change. @param {() => void} draw */
  watch(draw) {
    this.addEventListener("change", draw);
  }

  /** Another puzzle, to which no setting of the last applies. @param {Source} source @param {Settings} [settings] */
  bring(source, settings = {}) {
    return this.#offer({ ...fresh(source), settings }, "Another puzzle is shown now.");
  }

  /** Reads the same file in another way. @param {Settings} change */
  async adjust(change) {
    if (this.#isBringing) return;
    const { settings } = this.work;
    // Corrections are of one board's cells and colors.
    const [before, after] = [
      { number: "1", ...settings },
      { number: "1", ...settings, ...change },
    ].map((/** @type {Settings} */ { number, crop = "", colors = "" }) =>
      [number, crop, colors].join(";"),
    );
    const isSameBoard = before === after;
    const corrections = isSameBoard ? this.work.corrections : [];
    const work = { ...this.work, settings: { ...settings, ...change }, corrections, game: null };
    if (work.draft !== null) {
      const changed = Object.entries(change).filter(
        ([name, value]) => value !== (settings[name] ?? ""),
      );
      work.draftSettings = { ...work.draftSettings, ...Object.fromEntries(changed) };
    }
    return this.#offer(work, "The puzzle was read again.");
  }

  /** Waits for any reading that is under way, and says if that succeeded. */
  async settled() {
    if (!this.isBusy) return true;
    while (this.isBusy)
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    return this.refused === null;
  }

  /** @param {Point[]} corrections */
  async correct(corrections) {
    if (this.#isBringing) return;
    const news = this.work.game ? "Your game was of the board before this correction." : "";
    const done = this.#offer({ ...this.work, corrections, game: null }, news);
    this.#pending = corrections;
    return done;
  }

  /** @param {Work | undefined} work Earlier work; by default the latest. */
  async restore(work = this.earlier[0]) {
    if (work) await this.#offer(work, "Earlier work is back.");
  }

  /** @param {string | null} draft */
  keepDraft(draft) {
    this.#shelf.amend({ draft });
  }

  /** @param {SavedGame | null} game @param {string} [news] Says why the game before is over, so that it can be undone. */
  keepGame(game, news) {
    const hadGame = this.work.game !== null;
    if (news && hadGame) this.#shelf.replace({ ...this.work, game });
    else this.#shelf.amend({ game });
    this.replacement = news && hadGame ? news : "";
    this.#changed();
  }

  /** Keeps the game's later state, with no move made. @param {object} saved */
  keepClock(saved) {
    const { game } = this.work;
    if (game) this.#shelf.amend({ game: { ...game, saved } });
  }

  /** Forgets the refusal, and the offer to undo. */
  dismiss() {
    [this.refused, this.replacement] = [null, ""];
    this.#changed();
  }

  /** If what was kept cannot be read, the sample takes its place, and the reason stays on show. */
  async #begin() {
    await this.#offer(this.work, "", true);
    const { refused } = this;
    if (!refused) return;
    await this.#offer(fresh({ name: "", sample: 0 }), "The sample is shown instead.");
    this.refused = refused;
    this.#changed();
  }

  /** Reads `work`, in place of any that is being read. Only if that succeeds does anything change.
   * @param {Work} work @param {string} news Empty if nothing is lost by it. */
  async #offer(work, news, isKept = false) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    [this.isBusy, this.#pending] = [true, null];
    this.#isBringing = work.source !== this.work.source;
    this.#changed();
    const { kind } = this;
    let file = null;
    try {
      file = await contentOf(kind, work.source);
      const cells = [...new Map(work.corrections)].map((pair) => pair.join(":")).join(",");
      const board = await api.read(kind, file, { ...work.settings, cells }, signal);
      const isSameFile = work.source === this.work.source;
      if (!isSameFile) await keep(work.source);
      signal.throwIfAborted();
      // The user may have typed on meanwhile.
      if (isSameFile) work = { ...work, draft: this.work.draft };
      if (news) this.#shelf.replace(work);
      else if (!isKept) this.#shelf.amend(work);
      this.#life.abort();
      this.#life = new AbortController();
      this.subject = { kind, board, life: this.#life.signal };
      [this.refused, this.replacement] = [null, news];
    } catch (error) {
      if (signal.aborted) return;
      const puzzles = error instanceof api.Refusal ? error.puzzlesInFile : 0;
      const message = error instanceof Error ? error.message : String(error);
      [this.refused, this.replacement] = [{ work, file, message, puzzles }, ""];
    }
    [this.isBusy, this.#isBringing, this.#pending] = [false, false, null];
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
