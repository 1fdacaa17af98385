// Amado as a whole game: a menu, rounds against the clock, and how they end.

import * as api from "./api.js";
import { Alert, box, button, card, element, fill, reveal } from "./dom.js";
import { Form } from "./form.js";
import { Round } from "./round.js";

const MODES = [
  {
    mode: "high",
    name: "High precision",
    about: "A new 4 × 4 board, with optimal hints and an optimal auto-complete.",
  },
  {
    mode: "low",
    name: "Low precision",
    about: "A new 6 × 6 board, with greedy hints and the quick solver.",
  },
  { mode: "", name: "This puzzle", about: "The one in the Puzzle tab, with optimal help." },
];

export class AmadoTab {
  element = box("amado");
  #subject;
  #desk;
  #solve;
  #options;
  #menu;
  #alert = new Alert();
  #playing = new AbortController();
  /** @type {Round | null} */
  #round = null;

  /** @param {Subject} subject @param {import("./desk.js").Desk} desk
   * @param {(source: Source) => void} solve Opens a level in the solver. */
  constructor(subject, desk, solve) {
    this.#desk = desk;
    this.#subject = subject;
    this.#solve = solve;
    this.#options = new Form(subject.kind.game_fields, () => {});
    const modes = MODES.map(({ mode, name, about }) => {
      const made = button("", () => this.#options.element.reportValidity() && this.#start(mode), {
        style: "mode",
      });
      made.append(element("strong", {}, name), element("small", {}, about));
      return made;
    });
    this.#menu = card(
      "New game",
      box("modes", ...modes),
      this.#options.element,
      this.#alert.element,
    );
    this.#menu.classList.add("menu");
    fill(this.element, this.#menu);
    if (desk.work.game) this.#play(desk.work.game);
  }

  /** @param {string} key */
  key(key) {
    return this.#round?.key(key) ?? false;
  }

  #leave() {
    this.#round?.keepClock();
    this.#playing.abort();
    this.#round = null;
    this.#desk.keepGame(null, "You left the game.");
    fill(this.element, this.#menu);
    this.#menu.querySelector("button")?.focus();
  }

  /** @param {string} mode */
  #start(mode) {
    this.#leave();
    this.#alert.watch(async () => {
      const { kind, life } = this.#subject;
      const made = mode ? await api.generate(kind, { mode }, life) : null;
      await this.#play({
        settings: { ...this.#options.settings, mode },
        level: made?.text ?? null,
        saved: null,
        moves: 0,
      });
    });
  }

  /** @param {SavedGame} kept */
  #play({ settings, level, saved }) {
    this.#playing.abort();
    this.#playing = new AbortController();
    const life = AbortSignal.any([this.#subject.life, this.#playing.signal]);
    const [{ kind }, { mode }] = [this.#subject, settings];
    return this.#alert.watch(async () => {
      const board = level ? await api.read(kind, new Blob([level]), {}, life) : this.#subject.board;
      const game = await api.startGame(board, settings, life, saved);
      const exits = {
        menu: () => this.#leave(),
        again: mode ? () => this.#start(mode) : null,
        solve: () => this.#solve({ name: "The level that you played", text: board.text }),
      };
      this.#round = new Round({ kind, board, life }, game, exits, this.#desk, level);
      fill(this.element, this.#round.element);
      // On a phone, this brings the arrows and the room for messages onto the screen with the board.
      for (const part of [".buttons", ".stage"]) reveal(this.element.querySelector(part));
    });
  }
}
