// The page's frame: which puzzle and tab are shown, and what the whole window listens for.

import * as api from "./api.js";
import { Alert, box, button, element } from "./dom.js";
import { Workspace } from "./workspace.js";

const alert = new Alert();
document.body.append(alert.element);
await alert.watch(async () => start(await api.kinds()));

/** @param {Kind[]} kinds */
function start(kinds) {
  const links = kinds.map(({ id, name }) => element("a", { href: `#${id}` }, name));
  const main = element("main");
  const brand = box("brand", element("img", { src: "icon.svg", alt: "" }), "Puzzlewright");
  const puzzles = element("nav", { class: "puzzles", "aria-label": "Puzzles" }, ...links);
  document.body.append(element("header", {}, brand, puzzles, themeButton()), main);

  /** @type {Map<Kind, Workspace>} */
  const workspaces = new Map();
  const route = () => {
    const [id, tab] = location.hash.slice(1).split("/");
    const kind = kinds.find((each) => each.id === id) ?? kinds[0];
    if (!kind) throw new Error("the server lists no puzzles");
    const workspace = workspaces.get(kind) ?? new Workspace(kind);
    workspaces.set(kind, workspace);
    links.forEach((link, place) => (link.ariaCurrent = String(kinds[place] === kind)));
    document.title = `${kind.name} · Puzzlewright`;
    if (!workspace.element.isConnected) main.replaceChildren(workspace.element);
    workspace.open(tab);
    return workspace;
  };
  let current = route();
  addEventListener("hashchange", () => (current = route()));
  listenForFiles((source) => current.bring(source));
  addEventListener("keydown", (event) => {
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
    if (file) bring({ name: file.name, bytes: file });
    else if (text && !isField(event.target))
      bring({ name: `${how} text`, bytes: new Blob([text]) });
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
  root.theme = sessionStorage.getItem("theme") ?? "";
  const made = button("◐", () => {
    const isDark = root.theme
      ? root.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    sessionStorage.setItem("theme", (root.theme = isDark ? "light" : "dark"));
  });
  made.className = "icon theme";
  made.ariaLabel = made.title = "Switch between light and dark";
  return made;
}
