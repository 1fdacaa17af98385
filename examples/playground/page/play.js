// The tab for playing a puzzle that has no clock.

import * as api from "./api.js";
import { Alert, box, card, element, figure, fill, reveal } from "./dom.js";
import { count } from "./format.js";
import { Match } from "./match.js";

export class PlayTab {
  #alert = new Alert();
  element = box("columns", this.#alert.element);
  #standing = box("standing");
  /** @type {Match | null} */
  #match = null;

  /** @param {Subject} subject @param {import("./desk.js").Desk} desk */
  constructor({ kind, board, life }, desk) {
    this.#alert.watch(async () => {
      const game = await api.startGame(board, {}, life, desk.work.game?.saved).catch((error) => {
        if (!(error instanceof api.Refusal && desk.work.game)) throw error;
        desk.keepGame(null, "The saved game does not fit this puzzle, so this is a new one.");
        return api.startGame(board, {}, life);
      });
      const match = new Match(game, life, desk, null, (view) => this.#show(view));
      this.#match = match;
      this.#show(match.view);
      const note = element("p", { class: "note" }, kind.controls);
      const shown = box(
        "card shown",
        match.stage.element,
        match.pieces?.buttons ?? match.palette.element,
      );
      const side = card(
        "Your game",
        match.buttons,
        match.message,
        match.alert.element,
        this.#standing,
        note,
      );
      side.classList.add("game");
      fill(this.element, shown, box("side", side));
      // On a phone, this makes room for messages now, so that none moves the board later.
      [side, shown].forEach(reveal);
    });
  }

  /** @param {string} key */
  key(key) {
    return this.#match?.key(key) ?? false;
  }

  /** @param {GameView} view */
  #show({ moves, move_limit: limit, standing }) {
    const figures = box(
      "figures",
      figure("Moves", String(moves)),
      limit !== null && figure("Allowed", String(limit)),
    );
    const [isWon, isOver] = [standing === "won", limit !== null && moves > limit];
    const say = (/** @type {string} */ proof, /** @type {string} */ text) =>
      element("div", { class: `verdict ${proof}`, role: "status" }, element("strong", {}, text));
    const solved = `Solved in ${count(moves, "move")}`;
    fill(
      this.#standing,
      isWon && (isOver ? say("found", `${solved}, over the limit`) : say("proven", `${solved}!`)),
      !isWon && limit !== null && moves >= limit && say("open", "Out of moves: undo, or play on"),
      figures,
    );
  }
}
