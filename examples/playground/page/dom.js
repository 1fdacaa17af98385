// Building elements. Strings always become text, never markup.

import { sentence } from "./format.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/** @param {string} className @param {...Child} children */
export function box(className, ...children) {
  return element("div", { class: className }, ...children);
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @param {string} label
 * @param {() => void} press
 * @param {{style?: string, key?: string}} [options] `key` is shown as its shortcut.
 */
export function button(label, press, { style = "", key } = {}) {
  const made = element("button", { type: "button", class: style }, label);
  if (key) {
    made.append(element("kbd", { "aria-hidden": "true" }, key));
    made.setAttribute("aria-keyshortcuts", key);
  }
  made.addEventListener("click", () => press());
  return made;
}

/** Marks a button as of no use just now. Unlike `disabled`, this keeps the keyboard's focus.
 * @param {HTMLElement} control @param {boolean} isOff */
export function dim(control, isOff) {
  control.setAttribute("aria-disabled", String(isOff));
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return element("section", { class: "card" }, element("h2", {}, title), ...children);
}

/** A labeled figure. @param {string} label @param {Child} value */
export function figure(label, value) {
  return box("figure", element("span", {}, label), element("strong", {}, value));
}

/** A place for an error, which takes no room while there is none. */
export class Alert {
  element = element("p", { class: "alert", role: "alert" });

  /**
   * Runs `work`, and shows what it throws unless it was only abandoned.
   * @param {() => Promise<unknown>} work
   */
  async watch(work) {
    this.element.textContent = "";
    try {
      await work();
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      const message = error instanceof Error ? error.message : String(error);
      this.element.textContent = sentence(message);
      reveal(this.element);
    }
  }
}

/** Scrolls no further than it takes to show `shown`. @param {Element | null} shown */
export function reveal(shown) {
  shown?.scrollIntoView({ block: "nearest" });
}

/** @param {Verdict} verdict */
export function verdictBox({ proof, headline, details }) {
  const more = details.length > 0 && element("p", {}, details.map(sentence).join(" "));
  return element(
    "div",
    { class: `verdict ${proof}`, role: "status" },
    element("strong", {}, headline),
    more,
  );
}

/** A text with a button that copies it, or else selects it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const input = element("input", { readonly: "", value: text, "aria-label": label });
  const copy = button(
    `Copy ${label.charAt(0).toLowerCase()}${label.slice(1)}`,
    () => {
      input.select();
      navigator.clipboard?.writeText(text).then(
        () => (copy.textContent = "Copied"),
        () => {},
      );
    },
    { style: "small" },
  );
  return box("field copyable", input, copy);
}

/** Messages about the whole page. Each is said once, and stays until it is dismissed. */
export const notices = {
  element: element("div", { class: "notices", role: "alert" }),
  /** @type {Set<string>} */
  said: new Set(),
  /** @param {string} message */
  say(message) {
    if (this.said.has(message)) return;
    this.said.add(message);
    const notice = box(
      "notice",
      element("span", {}, message),
      button("OK", () => notice.remove(), { style: "small" }),
    );
    this.element.append(notice);
  },
};
