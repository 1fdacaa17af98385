// One game of Amado, from its first step to victory or the end of the clock.

import * as api from "./api.js";
import { box, button, card, element, figure, fill } from "./dom.js";
import { clock, count } from "./format.js";
import { Match } from "./match.js";
import { Stage } from "./stage.js";

/** The pace of the auto-complete, unless that would make it last longer than `LONGEST_SHOW_MS`. */
const STEP_MS = 250;
const LONGEST_SHOW_MS = 20000;
const HURRY_SECONDS = 10;

/** @typedef {{menu(): void, again: (() => void) | null, solve(): void}} Exits */

export class Round {
  #match;
  #desk;
  #exits;
  #tools;
  #clock = element("span", { role: "timer" });
  #moves = element("span");
  #optimum = element("span", {}, "…");
  #optimumInEnding = element("span", {}, "…");
  #ending = element("div", {
    class: "ending",
    role: "alertdialog",
    "aria-label": "The game is over",
    hidden: "",
  });
  #complete = button("Auto-complete", () => this.#toggleCompleting(), { key: "C" });
  /** When the game last told the time, or null while the clock stands. @type {number | null} */
  #toldAt = performance.now();
  /** The milliseconds between the computer's steps, or 0 if it is the player's turn. */
  #pace = 0;
  #nextStep = 0;

  /** @param {Subject} subject @param {Game} game @param {Exits} exits
   * @param {import("./desk.js").Desk} desk @param {string | null} level */
  constructor({ kind, board, life }, game, exits, desk, level) {
    this.#desk = desk;
    this.#exits = exits;
    this.#tools = game.tools;
    const match = (this.#match = new Match(game, life, desk, level, (view, action) =>
      this.#turn(view, action),
    ));
    const goal = new Stage("The goal", { zooms: false });
    if (game.view.goal) goal.show(game.view.goal);
    match.palette.element.classList.add("arrows");
    match.buttons.append(this.#complete, button("Menu", exits.menu, { key: "Esc" }));
    const figures = box(
      "figures",
      figure(game.view.seconds_left === null ? "Time" : "Time left", this.#clock),
      figure("Clicks", this.#moves),
      figure("Optimal clicks", this.#optimum),
    );
    const side = card(
      "Goal",
      box("goal", goal.element, match.palette.element),
      match.message,
      match.alert.element,
      match.buttons,
      element("p", { class: "note" }, kind.controls, " A dot shows a wrong tile's goal."),
    );
    this.element = box(
      "columns",
      box("card shown", figures, match.stage.element, this.#ending),
      box("side", side),
    );

    const ticking = setInterval(() => this.#tick(), 200);
    life.addEventListener("abort", () => clearInterval(ticking));
    // The page is hidden before it is reloaded or closed.
    document.addEventListener("visibilitychange", () => document.hidden && this.keepClock(), {
      signal: life,
    });
    match.help = desk.work.game?.help ?? match.help;
    this.#turn(game.view, { action: "wait" });
    match.keep();
    const searcher = new api.Searcher(board, life);
    searcher
      .run({ seconds: "8" })
      .finally(() => searcher.close())
      .then(
        ({ summary }) => this.#showOptimum(optimum(summary)),
        () => this.#showOptimum("unknown"),
      );
  }

  /** @param {string} key */
  key(key) {
    const tool = this.#tools.findIndex(({ label }) => `arrow${label}` === key.toLowerCase());
    if (key === "Escape") this.#exits.menu();
    else if (this.#match.view.standing !== "playing" && key !== "r") return false;
    else if (tool >= 0) this.#act({ action: "press", tool });
    else if (key === "c") this.#toggleCompleting();
    else return this.#match.key(key);
    return true;
  }

  /** The game was kept at its last turn, and the clock has run on since. */
  keepClock() {
    const { saved, seconds_played: played } = this.#match.view;
    const milliseconds = Math.round(1000 * ((played ?? 0) + this.#secondsSinceTold()));
    this.#desk.keepClock({ ...saved, milliseconds });
  }

  #secondsSinceTold() {
    return this.#toldAt === null ? 0 : (performance.now() - this.#toldAt) / 1000;
  }

  /** @param {Action} action */
  #act(action) {
    clearTimeout(this.#nextStep);
    this.#pace = 0;
    this.#match.act(action);
  }

  #toggleCompleting() {
    if (this.#match.view.standing !== "playing") return;
    const wasCompleting = this.#toldAt === null;
    this.#toldAt = null;
    this.#complete.ariaPressed = "true";
    this.#act({ action: wasCompleting ? "wait" : "complete" });
  }

  #tick() {
    const { standing, seconds_left: left, seconds_played: played } = this.#match.view;
    const since = this.#secondsSinceTold();
    this.#clock.textContent = clock(
      left === null ? Math.floor((played ?? 0) + since) : left - since,
    );
    this.#clock.classList.toggle("hurry", left !== null && left - since < HURRY_SECONDS);
    // Only the rules can say that the game is lost.
    if (standing === "playing" && left !== null && since > left) {
      this.#toldAt = null;
      this.#act({ action: "wait" });
    }
  }

  /** @param {GameView} view @param {Action} action */
  #turn(view, { action }) {
    clearTimeout(this.#nextStep);
    if (action === "complete") this.#pace = Math.min(STEP_MS, LONGEST_SHOW_MS / view.planned);
    else if (action !== "follow") this.#pace = 0;
    const isCompleting = this.#pace > 0 && view.planned > 0 && view.standing === "playing";
    const { hints, wasCompleted } = this.#match.help;
    this.#match.help =
      action === "restart"
        ? { hints: 0, wasCompleted: false }
        : { hints: hints + Number(action === "hint"), wasCompleted: wasCompleted || isCompleting };
    // Whatever the player does meanwhile ends the auto-complete.
    const follow = () => this.#match.waiting === 0 && this.#match.act({ action: "follow" });
    if (isCompleting) this.#nextStep = setTimeout(follow, this.#pace);
    this.#complete.ariaPressed = String(isCompleting);
    this.#toldAt = isCompleting || view.standing !== "playing" ? null : performance.now();
    this.#moves.textContent = String(view.moves);
    this.#tick();
    this.#ending.hidden = view.standing === "playing";
    if (view.standing !== "playing") this.#end(view);
  }

  /** @param {GameView} view */
  #end({ standing, moves, seconds_played: played }) {
    const { again, menu, solve } = this.#exits;
    const { hints, wasCompleted } = this.#match.help;
    const alone = hints > 0 ? `with ${count(hints, "hint")}` : "by yourself";
    const how = wasCompleted ? "with the auto-complete" : alone;
    const [title, story] =
      standing === "won"
        ? ["Victory!", `You matched the goal in ${count(moves, "click")}, ${how}.`]
        : ["Game over", "The time ran out."];
    const retry = button("Try again", () => this.#act({ action: "restart" }), {
      style: again ? "" : "primary",
    });
    const buttons = box(
      "row",
      again && button("New board", again, { style: "primary" }),
      retry,
      button("See the solution", solve),
      button("Menu", menu),
    );
    const figures = box(
      "figures",
      figure("Time", clock(played ?? 0)),
      figure("Clicks", String(moves)),
      figure("Optimal clicks", this.#optimumInEnding),
    );
    fill(
      this.#ending,
      box(`card ${standing}`, element("h2", {}, title), element("p", {}, story), figures, buttons),
    );
    buttons.querySelector("button")?.focus();
  }

  /** @param {string} text */
  #showOptimum(text) {
    this.#optimum.textContent = this.#optimumInEnding.textContent = text;
  }
}

/** @param {Summary} summary */
function optimum({ verdict, path }) {
  if (!path) return verdict.proof === "impossible" ? "unsolvable" : "unknown";
  return verdict.proof === "proven" ? String(path.length) : `at most ${path.length}`;
}
