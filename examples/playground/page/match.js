// A game that is going on: its board, its tools, and the turns that the solvers take.

import * as api from "./api.js";
import { Alert, box, button, dim, element, fill, reveal } from "./dom.js";
import { sentence } from "./format.js";
import { Pieces } from "./pieces.js";
import { Stage } from "./stage.js";
import { Palette } from "./swatches.js";

const RESTARTED = "The game was restarted.";

export class Match {
  stage = new Stage("The board");
  alert = new Alert();
  message = element("p", { class: "message", role: "status" });
  undo = button(
    "Undo",
    () => (this.#undoesRestart() ? this.#desk.restore() : this.act({ action: "undo" })),
    { key: "U" },
  );
  hint = button("Hint", () => this.act({ action: "hint" }), { key: "H" });
  follow = button("Follow hint", () => this.act({ action: "follow" }), { key: "F" });
  restart = button("Restart", () => this.act({ action: "restart" }), { key: "R" });
  buttons = box("buttons", this.undo, this.restart, this.hint, this.follow);

  /** The turns that were asked for and not yet taken. */
  waiting = 0;

  /** @type {Pieces | null} */
  pieces = null;

  /** The help that the player has had. @type {Help} */
  help = { hints: 0, wasCompleted: false };

  #game;
  #desk;
  #level;
  #life;
  #changed;
  #queue = Promise.resolve();
  #thinking = new AbortController();

  /**
   * @param {Game} game
   * @param {AbortSignal} life
   * @param {import("./desk.js").Desk} desk Keeps the game.
   * @param {string | null} level The game's own puzzle, if that is not the desk's.
   * @param {(view: GameView, action: Action) => void} changed
   */
  constructor(game, life, desk, level, changed) {
    this.#desk = desk;
    this.#level = level;
    if (game.view.pieces.length > 0)
      this.pieces = new Pieces(this.stage.marks, (action) => this.act(action));
    this.#game = game;
    this.#life = life;
    this.#changed = changed;
    this.view = game.view;
    const press = (/** @type {number} */ tool) => this.act({ action: "press", tool });
    this.palette = new Palette(game.tools, game.tools_are_moves ? press : undefined);
    // A color's letter comes before a button's shortcut.
    for (const each of this.buttons.children) {
      if (!game.tools.some(({ symbol }) => symbol.toUpperCase() === each.ariaKeyShortcuts))
        continue;
      each.ariaKeyShortcuts = null;
      each.querySelector("kbd")?.remove();
    }
    const click = (/** @type {number} */ target, /** @type {boolean} */ isSecondary) => {
      const tool =
        (this.palette.chosen + Number(isSecondary && game.tools.length === 2)) % game.tools.length;
      this.act({ action: "click", target, tool });
    };
    // Where there is a goal to walk to, the arrow keys walk.
    this.stage.offer(game.targets, click, !game.view.goal);
    this.#show(game.view);
  }

  /** Turns are taken in order. A new one abandons the search for a hint. @param {Action} action */
  act(action) {
    if (action.action === "follow" && this.view.planned === 0) return;
    this.#thinking.abort();
    const searches = action.action === "hint" || action.action === "complete";
    if (searches) this.#thinking = new AbortController();
    const signal = searches ? AbortSignal.any([this.#life, this.#thinking.signal]) : this.#life;
    const turn = async () => {
      if (searches) this.#say("Thinking…", false);
      const { view, message, refusal } = await api.act(this.#game, action, signal);
      const isMidPlan = action.action === "follow" && view.planned > 0;
      if (!isMidPlan) this.#say(refusal ?? message, refusal !== null);
      this.view = view;
      this.#changed(view, action);
      this.keep(action.action === "restart" ? RESTARTED : undefined);
      this.#show(view);
      // The message is below the board, which matters more if they do not both fit.
      const news =
        refusal || message ? this.message : this.buttons.parentNode?.querySelector(".verdict");
      if (news) [news, this.stage.element].forEach(reveal);
    };
    this.waiting++;
    this.#queue = this.#queue.then(() => this.alert.watch(turn)).then(() => void this.waiting--);
  }

  /** Has the desk keep the game as it stands. @param {string} [news] Says what ended the game before. */
  keep(news) {
    const {
      settings,
      view: { saved, moves },
    } = this.#game;
    if (!this.#life.aborted)
      this.#desk.keepGame({ settings, saved, moves, level: this.#level, help: this.help }, news);
  }

  #undoesRestart() {
    return this.view.moves === 0 && this.#desk.replacement === RESTARTED;
  }

  /** @param {string} key */
  key(key) {
    if (this.palette.key(key) || this.pieces?.key(key)) return true;
    const pressed = { u: this.undo, h: this.hint, f: this.follow, r: this.restart }[key];
    pressed?.click();
    return pressed !== undefined;
  }

  /** @param {string | null} text @param {boolean} isRefusal */
  #say(text, isRefusal) {
    fill(this.message, text && (text.endsWith("…") ? text : sentence(text)));
    this.message.classList.toggle("refusal", isRefusal);
  }

  /** @param {GameView} view */
  #show(view) {
    this.view = view;
    this.stage.show(view.picture, this.#game.board);
    this.pieces?.show(view.pieces);
    dim(this.undo, view.moves === 0 && !this.#undoesRestart());
    dim(this.hint, view.standing !== "playing");
    dim(this.follow, view.planned === 0);
  }
}
