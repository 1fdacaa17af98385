// One kind of puzzle: its tabs, and the puzzle that they are about.

import { AmadoTab } from "./amado.js";
import { BringTab } from "./bring.js";
import { CompareTab } from "./compare.js";
import { box, element, fill } from "./dom.js";
import { PlayTab } from "./play.js";
import { SolveTab } from "./solve.js";

export class Workspace {
  #kind;
  #links;
  #bring;
  #body = box("tab");
  #name = "puzzle";
  /** @type {Subject | null} */
  #subject = null;
  #life = new AbortController();
  /** The tabs that were opened for the present puzzle. @type {Map<string, Tab>} */
  #tabs = new Map();

  /** @param {Kind} kind */
  constructor(kind) {
    this.#kind = kind;
    const names = ["Puzzle", "Solve", "Compare", ...(kind.controls ? ["Play"] : [])];
    this.#links = new Map(
      names.map((name) => [
        name.toLowerCase(),
        element("a", { href: `#${kind.id}/${name.toLowerCase()}` }, name),
      ]),
    );
    this.#bring = new BringTab(
      kind,
      (board) => this.#adopt(board),
      () => this.#solve(),
    );
    const title = box("title", element("h1", {}, kind.name), element("p", {}, kind.rules));
    const tabs = element("nav", { class: "tabs", "aria-label": "Tabs" }, ...this.#links.values());
    this.element = box("workspace", box("heading", title, tabs), this.#body);
  }

  /** @param {string} [name] By default, the tab that was open last. */
  open(name = this.#name) {
    this.#name = this.#links.has(name) ? name : "puzzle";
    // With the tab in every address, the browser's Back button can return to it.
    if (this.element.isConnected) history.replaceState(null, "", `#${this.#kind.id}/${this.#name}`);
    const tab = this.#tab();
    const shown = tab === this.#bring ? "puzzle" : this.#name;
    this.#links.forEach((link, own) => (link.ariaCurrent = String(own === shown)));
    if (tab.element.parentNode !== this.#body) fill(this.#body, tab.element);
  }

  /** @param {Source} source */
  bring(source) {
    this.#go("puzzle");
    return this.#bring.load(source);
  }

  /** @param {string} key */
  key(key) {
    return this.#tab().key?.(key) ?? false;
  }

  /** @param {string} name */
  #go(name) {
    location.hash = `${this.#kind.id}/${name}`;
    this.open(name);
  }

  #solve() {
    this.#go("solve");
    const tab = this.#tab();
    if (tab instanceof SolveTab) tab.begin();
  }

  /** @param {Board} board */
  #adopt(board) {
    this.#life.abort();
    this.#life = new AbortController();
    this.#subject = { kind: this.#kind, board, life: this.#life.signal };
    this.#tabs.clear();
    this.open();
  }

  /** @returns {Tab} */
  #tab() {
    if (!this.#subject || this.#name === "puzzle") return this.#bring;
    const tab = this.#tabs.get(this.#name) ?? this.#newTab(this.#subject);
    this.#tabs.set(this.#name, tab);
    return tab;
  }

  /** @param {Subject} subject @returns {Tab} */
  #newTab(subject) {
    if (this.#name === "solve") return new SolveTab(subject);
    if (this.#name === "compare") return new CompareTab(subject);
    if (this.#kind.id !== "amado") return new PlayTab(subject);
    return new AmadoTab(subject, (source) => this.bring(source).then(() => this.#solve()));
  }
}
