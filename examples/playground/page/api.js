// The server's routes. Each call throws the server's message if it is refused.

let uploadBytes = 0;

const GONE = "The playground is not answering. Is it still running in your terminal?";

export class Refusal extends Error {
  /** @param {string} message @param {Headers} headers */
  constructor(message, headers) {
    super(message);
    /** If one puzzle of a file was refused, how many it has. */
    this.puzzlesInFile = Number(headers.get("Puzzles-In-File"));
  }
}

/** @param {string} path @param {RequestInit} [init] @param {Settings} [settings] */
async function ask(path, init, settings) {
  const query = settings ? `?${new URLSearchParams(settings)}` : "";
  const response = await fetch(`/api/${path}${query}`, init).catch(explain);
  if (!response.ok) throw new Refusal(await response.text(), response.headers);
  return response;
}

/** @param {unknown} error @returns {never} */
function explain(error) {
  throw error instanceof TypeError ? new Error(GONE) : error;
}

/** @returns {Promise<Kind[]>} */
export async function kinds() {
  const catalog = await (await ask("puzzles")).json();
  uploadBytes = catalog.upload_bytes;
  return catalog.kinds;
}

/** @param {Kind} kind @param {number} place @param {AbortSignal} signal */
export async function sample(kind, place, signal) {
  return (await ask(`puzzles/${kind.id}/samples/${place}`, { signal })).blob();
}

/** With a random seed unless `settings` has one.
 * @param {Kind} kind @param {Settings} settings @param {AbortSignal} signal
 * @returns {Promise<Source>} */
export async function generate(kind, settings, signal) {
  const seed = settings.seed || String(Math.floor(Math.random() * 1e6));
  const path = `puzzles/${kind.id}/generate`;
  const response = await ask(path, { method: "POST", signal }, { ...settings, seed });
  return { name: `Seed ${seed}`, bytes: await response.blob() };
}

/** Of a huge file it sends just enough to be told why that is too much.
 * @param {Kind} kind @param {Blob} file @param {Settings} settings @param {AbortSignal} signal
 * @returns {Promise<Board>} */
export async function read(kind, file, settings, signal) {
  const bytes = await file.slice(0, uploadBytes).arrayBuffer();
  const init = { method: "POST", body: new Blob([bytes]), signal };
  return (await ask(`puzzles/${kind.id}/read`, init, settings)).json();
}

/** One search at a time, which can be told to stop and give the best that it has. */
export class Search {
  /** @type {number | null} */
  #id = null;
  isStopped = false;

  /**
   * @param {Board} board @param {Settings} settings @param {AbortSignal} signal
   * @param {(news: News) => void} [listen]
   * @returns {Promise<Done>}
   */
  async run(board, settings, signal, listen) {
    const response = await ask(`boards/${board.id}/solve`, { method: "POST", signal }, settings);
    for await (const line of lines(response)) {
      /** @type {News | Done | {event: "failed", message: string}} */
      const news = JSON.parse(line);
      if (news.event === "done") return news;
      if (news.event === "failed") throw new Error(news.message);
      if (news.event === "started") {
        this.#id = news.search;
        if (this.isStopped) this.stop();
      }
      listen?.(news);
    }
    throw new Error(GONE);
  }

  stop() {
    this.isStopped = true;
    // If this fails, so does `run`, which reports it.
    if (this.#id !== null) ask(`searches/${this.#id}/stop`, { method: "POST" }).catch(() => {});
  }
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read().catch(explain);
    if (done) return;
    const parts = (rest + value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}

/** @param {number} run @param {number} made
 * @returns {Promise<{picture: Picture, next: Step | null}>} */
export async function frame(run, made) {
  return (await ask(`runs/${run}/steps/${made}`)).json();
}

/** @param {number} run @param {number} place
 * @returns {Promise<{picture: Picture, ordinal: number}>} */
export async function explored(run, place) {
  return (await ask(`runs/${run}/explored/${place}`)).json();
}

/** @param {number} run @param {string} format */
export async function sheet(run, format) {
  return (await ask(`runs/${run}/sheet.${format}`)).blob();
}

/** @param {Board} board @param {Settings} settings @param {AbortSignal} signal
 * @returns {Promise<Game>} */
export async function startGame(board, settings, signal) {
  return (await ask(`boards/${board.id}/games`, { method: "POST", signal }, settings)).json();
}

/** @param {Game} game @param {Action} action @param {AbortSignal} signal
 * @returns {Promise<Turn>} */
export async function act(game, action, signal) {
  const headers = { "Content-Type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify(action), signal };
  return (await ask(`games/${game.id}`, init)).json();
}
