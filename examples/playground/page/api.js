// The solvers' routes. Each call throws their message if it is refused. Whatever they have forgotten,
// as after a restart, is given to them again.

import { toPng } from "./pictures.js";
import { Link, READS_SVG } from "./transport.js";

/** For all that is quick. Long work gets a line of its own, so that this one stays free. */
const desk = new Link();
/** The lines whose searches can still be drawn, oldest first. Each may hold much memory.
 * @type {Link[]} */
const searchLinks = [];
const MOST_SEARCH_LINKS = 4;

let uploadBytes = 0;

export class Refusal extends Error {
  /** @param {string} message @param {Response} response */
  constructor(message, { status, headers }) {
    super(message);
    this.isForgotten = status === 404;
    /** If one puzzle of a file was refused, how many it has. */
    this.puzzlesInFile = Number(headers.get("Puzzles-In-File"));
  }
}

/** @param {Link} link @param {string} path @param {Settings} [settings] @param {Asking} [asking] */
async function ask(link, path, settings = {}, asking = {}) {
  const response = await link.ask(path, settings, asking);
  if (!response.ok) throw new Refusal(await response.text(), response);
  return response;
}

/** @template T @param {AbortSignal} signal @param {(link: Link) => Promise<T>} work */
function aside(signal, work) {
  const link = new Link();
  signal.addEventListener("abort", () => link.close());
  return work(link).finally(() => link.close());
}

/** @returns {Promise<Kind[]>} */
export async function kinds() {
  const catalog = await (await ask(desk, "puzzles")).json();
  uploadBytes = catalog.upload_bytes;
  return catalog.kinds;
}

/** @param {Kind} kind @param {number} place */
export async function sample(kind, place) {
  return (await ask(desk, `puzzles/${kind.id}/samples/${place}`)).blob();
}

/** With a random seed unless `settings` has one.
 * @param {Kind} kind @param {Settings} settings @param {AbortSignal} signal */
export function generate(kind, settings, signal) {
  const seed = settings.seed || String(Math.floor(Math.random() * 1e6));
  return aside(signal, async (link) => {
    const response = await ask(
      link,
      `puzzles/${kind.id}/generate`,
      { ...settings, seed },
      { method: "POST", signal },
    );
    return { name: `Seed ${seed}`, text: await response.text() };
  });
}

/** Of a huge file it sends just enough to be told why that is too much.
 * @param {Kind} kind @param {Blob} file @param {Settings} settings @param {AbortSignal} signal
 * @returns {Promise<Board>} */
export async function read(kind, file, settings, signal, link = desk) {
  let body = new Blob([await file.slice(0, uploadBytes).arrayBuffer()]);
  if (kind.reads_svg && !READS_SVG && /^\s*<[^]*<?svg/.test(await body.slice(0, 4096).text())) {
    body = await toPng(await body.text(), (side) => (side < 200 ? 1000 / side : 1));
  }
  const response = await ask(link, `puzzles/${kind.id}/read`, settings, {
    method: "POST",
    body,
    signal,
  });
  const board = await response.json();
  return { ...board, recipe: { kind, file: body, settings }, ids: new WeakMap([[link, board.id]]) };
}

/** How many reasons there are to think that the file is another puzzle's. @param {Board} board */
export function doubts({ warnings, overlay, recipe }) {
  return warnings.length + Number(overlay !== null && recipe.kind.takes_any_picture);
}

/** The kinds that can read a file, each with its number of doubts.
 * @param {Kind[]} kinds @param {Blob} file @param {AbortSignal} signal */
export function readers(kinds, file, signal) {
  return aside(signal, async (link) => {
    const found = [];
    for (const kind of kinds) {
      const board = await read(kind, file, {}, signal, link).catch(() => null);
      if (board) found.push({ kind, doubts: doubts(board) });
    }
    signal.throwIfAborted();
    return found;
  });
}

/** Asks about a board, which is read first if `link` does not know it.
 * @param {Link} link @param {Board} board @param {string} verb @param {Settings} settings
 * @param {Asking & {signal: AbortSignal}} asking */
async function askOf(link, board, verb, settings, asking) {
  const send = async () =>
    (
      await ask(link, `boards/${board.ids.get(link)}/${verb}`, settings, {
        ...asking,
        method: "POST",
      })
    ).json();
  if (board.ids.has(link)) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof Refusal && error.isForgotten)) throw error;
    }
  }
  const { kind, file, settings: reading } = board.recipe;
  board.ids.set(link, (await read(kind, file, reading, asking.signal, link)).id);
  return send();
}

/** @param {Board} board @param {AbortSignal} signal @returns {Promise<Review>} */
export function review(board, signal) {
  return aside(signal, (link) => askOf(link, board, "review", {}, { signal }));
}

/** Searches of one board, one at a time, and the pictures of what they found. */
export class Searcher {
  #link = new Link();
  #board;
  #life;
  #stopping = new AbortController();

  /** @param {Board} board @param {AbortSignal} life */
  constructor(board, life) {
    this.#board = board;
    this.#life = life;
    life.addEventListener("abort", () => this.close());
    searchLinks.push(this.#link);
    if (searchLinks.length > MOST_SEARCH_LINKS) searchLinks.shift()?.close();
  }

  /** @param {Settings} settings @param {(news: News) => void} [listen] @returns {Promise<Done>} */
  async run(settings, listen = () => {}) {
    const stop = (this.#stopping = new AbortController()).signal;
    const ending = await askOf(this.#link, this.#board, "solve", settings, {
      signal: this.#life,
      stop,
      listen,
    });
    if (ending.event === "failed") throw new Error(ending.message);
    return ending;
  }

  /** Has the search that is running give the best that it has. */
  stop() {
    this.#stopping.abort();
  }

  close() {
    const place = searchLinks.indexOf(this.#link);
    if (place >= 0) searchLinks.splice(place, 1);
    this.#link.close();
  }

  /** @param {number} run @param {number} made
   * @returns {Promise<{picture: Picture, next: Step | null}>} */
  async frame(run, made) {
    return (await this.#draw(`runs/${run}/steps/${made}`)).json();
  }

  /** @param {number} run @param {number} place
   * @returns {Promise<{picture: Picture, ordinal: number}>} */
  async explored(run, place) {
    return (await this.#draw(`runs/${run}/explored/${place}`)).json();
  }

  /** The whole answer, as SVG. @param {number} run */
  async sheet(run) {
    return (await this.#draw(`runs/${run}/sheet.svg`)).text();
  }

  /** @param {string} path */
  #draw(path) {
    return ask(this.#link, path).catch((error) => {
      throw error.isForgotten ? new Error("This answer is no longer kept: solve it again.") : error;
    });
  }
}

/** @param {Board} board @param {Settings} settings @param {AbortSignal} signal
 * @param {unknown} [saved] An earlier game's, to go on from.
 * @returns {Promise<Game>} */
export async function startGame(board, settings, signal, saved) {
  const body = saved ? JSON.stringify(saved) : undefined;
  return { ...(await askOf(desk, board, "games", settings, { signal, body })), board, settings };
}

/** Takes a turn, and keeps the game's `view` up to date.
 * @param {Game} game @param {Action} action @param {AbortSignal} signal
 * @returns {Promise<Turn>} */
export async function act(game, action, signal) {
  const send = () =>
    ask(desk, `games/${game.id}`, {}, { method: "POST", body: JSON.stringify(action), signal });
  const response = await send().catch(async (error) => {
    if (!error.isForgotten) throw error;
    game.id = (await startGame(game.board, game.settings, signal, game.view.saved)).id;
    return send();
  });
  const turn = await response.json();
  game.view = turn.view;
  return turn;
}
