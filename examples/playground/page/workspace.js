// One kind of puzzle: its tabs, and the offer to undo.

import { AmadoTab } from "./amado.js";
import { BringTab } from "./bring.js";
import { CompareTab } from "./compare.js";
import { Desk } from "./desk.js";
import { box, button, element, fill } from "./dom.js";
import { PlayTab } from "./play.js";
import { SetTab } from "./set.js";
import { SolveTab } from "./solve.js";

/** The offer to undo covers a little of the page, so it then goes. "Earlier work" still has it. */
const OFFER_MS = 15000;

export class Workspace {
  desk;
  #links;
  #bring;
  #set;
  #body = box("tab");
  #undo = element("div", { class: "undo", role: "status" });
  #offerTimer = 0;
  /** @type {Refused | null} */
  #refused = null;
  #name = "puzzle";
  /** @type {Subject | null} */
  #subject = null;
  /** The tabs that were opened for the present puzzle. @type {Map<string, Tab>} */
  #tabs = new Map();

  /** @param {Kind} kind @param {Others} others */
  constructor(kind, others) {
    const desk = (this.desk = new Desk(kind));
    const names = ["Puzzle", "Solve", "Compare", kind.controls && "Play", kind.reviews && "Set"];
    this.#links = new Map(
      names.flatMap((name) =>
        name
          ? [
              [
                name.toLowerCase(),
                element("a", { href: `#${kind.id}/${name.toLowerCase()}` }, name),
              ],
            ]
          : [],
      ),
    );
    this.#bring = new BringTab(desk, others, () => this.#solve());
    this.#set = kind.reviews ? new SetTab(desk) : null;
    const title = box("title", element("h1", {}, kind.name), element("p", {}, kind.rules));
    const tabs = element("nav", { class: "tabs", "aria-label": "Tabs" }, ...this.#links.values());
    this.element = box("workspace", box("heading", title, tabs), this.#body, this.#undo);
    desk.watch(() => this.#draw());
  }

  /** @param {string} [name] By default, the tab that was open last. */
  open(name = this.#name) {
    this.#name = this.#links.has(name) ? name : "puzzle";
    // With the tab in every address, the browser's Back button can return to it.
    if (this.element.isConnected)
      history.replaceState(null, "", `#${this.desk.kind.id}/${this.#name}`);
    const tab = this.#tab();
    const shown = tab === this.#bring ? "puzzle" : this.#name;
    this.#links.forEach((link, own) => (link.ariaCurrent = String(own === shown)));
    if (tab.element.parentNode !== this.#body) fill(this.#body, tab.element);
    tab.opened?.();
  }

  /** @param {Source} source */
  async bring(source) {
    this.#go("puzzle");
    await this.desk.ready;
    await this.desk.bring(source);
  }

  /** @param {string} key */
  key(key) {
    return this.#tab().key?.(key) ?? false;
  }

  #draw() {
    const { desk } = this;
    const undo = button("Undo", () => desk.restore(), { style: "small" });
    undo.ariaLabel = "Undo that";
    const close = button("×", () => desk.dismiss(), { style: "small" });
    close.ariaLabel = "Dismiss";
    fill(
      this.#undo,
      ...(desk.replacement && desk.earlier.length > 0
        ? [element("span", {}, desk.replacement), undo, close]
        : []),
    );
    clearTimeout(this.#offerTimer);
    this.#offerTimer = setTimeout(() => fill(this.#undo), OFFER_MS);
    // Only the first tab can show a refusal.
    if (desk.refused && desk.refused !== this.#refused && this.element.isConnected)
      this.open("puzzle");
    this.#refused = desk.refused;
    if (desk.subject === this.#subject) return;
    this.#subject = desk.subject;
    this.#tabs.clear();
    this.open();
  }

  /** @param {string} name */
  #go(name) {
    if (this.desk.refused) this.desk.dismiss();
    location.hash = `${this.desk.kind.id}/${name}`;
    this.open(name);
  }

  #solve() {
    this.#go("solve");
    const tab = this.#tab();
    if (tab instanceof SolveTab) tab.begin();
  }

  /** @returns {Tab} */
  #tab() {
    if (!this.#subject || this.#name === "puzzle") return this.#bring;
    if (this.#set && this.#name === "set") return this.#set;
    const tab = this.#tabs.get(this.#name) ?? this.#newTab(this.#subject);
    this.#tabs.set(this.#name, tab);
    return tab;
  }

  /** @param {Subject} subject @returns {Tab} */
  #newTab(subject) {
    if (this.#name === "solve") return new SolveTab(subject);
    if (this.#name === "compare") return new CompareTab(subject);
    if (subject.kind.id !== "amado") return new PlayTab(subject, this.desk);
    return new AmadoTab(subject, this.desk, (source) =>
      this.bring(source).then(() => this.#solve()),
    );
  }
}
