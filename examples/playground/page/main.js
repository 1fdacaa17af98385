// The page's frame: which puzzle and tab are shown, and what the whole window listens for.

import * as api from "./api.js";
import { Alert, box, button, element, notices } from "./dom.js";
import { sourceOf } from "./files.js";
import { complain } from "./shelf.js";
import { prepare } from "./transport.js";
import { Workspace } from "./workspace.js";

const alert = new Alert();
const foot = element("footer", { class: "note" }, "Loading…");
document.body.append(notices.element, alert.element, foot);
await alert.watch(async () => start(await api.kinds()));
foot.textContent = await prepare();

/** @param {Kind[]} kinds */
function start(kinds) {
  const links = kinds.map(({ id, name }) => element("a", { href: `#${id}` }, name));
  const main = element("main");
  const brand = box("brand", element("img", { src: "icon.svg", alt: "" }), "Puzzlewright");
  const puzzles = element("nav", { class: "puzzles", "aria-label": "Puzzles" }, ...links);
  foot.before(element("header", {}, brand, puzzles, themeButton()), main);

  /** @type {Map<Kind, Workspace>} */
  const workspaces = new Map();
  /** @param {Kind} kind @returns {Workspace} */
  const workspaceOf = (kind) => {
    const workspace =
      workspaces.get(kind) ??
      new Workspace(kind, { kinds, bring: (other, source) => workspaceOf(other).bring(source) });
    workspaces.set(kind, workspace);
    return workspace;
  };
  const route = () => {
    const [, id, tab, query] = location.hash.match(/^#([^/?]*)\/?([^?]*)\??(.*)/) ?? [];
    const kind = kinds.find((each) => each.id === id) ?? kinds[0];
    if (!kind) throw new Error("there are no puzzles");
    const workspace = workspaceOf(kind);
    links.forEach((link, place) => (link.ariaCurrent = String(kinds[place] === kind)));
    document.title = `${kind.name} · Puzzlewright`;
    if (!workspace.element.isConnected) main.replaceChildren(workspace.element);
    // This takes a shared puzzle out of the address, so that a reload does not bring it again.
    workspace.open(tab || undefined);
    const shared = new URLSearchParams(query).get("text");
    if (shared) workspace.bring(sourceOf("A shared puzzle", shared));
    return workspace;
  };
  let current = route();
  addEventListener("hashchange", () => (current = route()));
  listenForFiles((source) => current.bring(source));
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !isField(event.target);
    if (isUndo && current.desk.replacement) current.desk.restore();
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!needs(event.target, key) && current.key(key)) event.preventDefault();
  });
}

/** Whether a key is for the control that has the focus.
 * @param {EventTarget | null} target @param {string} key */
function needs(target, key) {
  const isTyped = target instanceof Element && !target.matches("[type=range], [type=checkbox]");
  return isField(target) && key !== "Escape" && (isTyped || key.length > 1);
}

/** @param {EventTarget | null} target */
function isField(target) {
  return target instanceof Element && target.matches("input, select, textarea");
}

/** A puzzle may be dropped or pasted anywhere. @param {(source: Source) => void} bring */
function listenForFiles(bring) {
  /** @param {Event} event @param {DataTransfer | null} data @param {string} how */
  const take = (event, data, how) => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (file) bring(sourceOf(file.name, file));
    else if (text && !isField(event.target)) bring(sourceOf(`${how} text`, text));
    else return;
    event.preventDefault();
  };
  const dragging = (/** @type {boolean} */ is) => document.body.classList.toggle("dragging", is);
  addEventListener("paste", (event) => take(event, event.clipboardData, "Pasted"));
  // A click on a link that slips a little is a drag too.
  addEventListener("dragstart", (event) => event.preventDefault());
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dragging(true);
  });
  addEventListener("dragleave", () => dragging(false));
  addEventListener("drop", (event) => {
    dragging(false);
    take(event, event.dataTransfer, "Dropped");
  });
}

/** The page follows the system's theme until this is pressed. */
function themeButton() {
  const root = document.documentElement.dataset;
  /** Without storage, the choice lasts until a reload. @param {() => void} work */
  const tryTo = (work) => {
    try {
      work();
    } catch (error) {
      complain(error);
    }
  };
  tryTo(() => (root.theme = sessionStorage.getItem("theme") ?? ""));
  const made = button("◐", () => {
    const isDark = root.theme
      ? root.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    const theme = (root.theme = isDark ? "light" : "dark");
    tryTo(() => sessionStorage.setItem("theme", theme));
  });
  made.className = "icon theme";
  made.ariaLabel = made.title = "Switch between light and dark";
  return made;
}
