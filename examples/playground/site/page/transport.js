// How requests reach the solvers: each line is a web worker, which runs them as WebAssembly.

/** A search that takes no notice of being canceled is ended with its worker, after this long. */
const PATIENCE_MS = 5000;

/** Whether the solvers can draw an SVG file themselves. */
export const READS_SVG = false;

/** Compiled once, and shared by the workers. Not streamed, as some hosts give the wrong media type. */
const solvers = fetch(new URL("solvers_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch((cause) => {
    throw new Error(
      "The solvers could not be loaded. Reload the page, in a browser from 2024 or later.",
      { cause },
    );
  });

/** Resolves to a remark for the foot of the page, once the site's files are kept for offline use. */
export async function prepare() {
  const remark = "Puzzles are solved and kept on this device, and nothing is sent anywhere.";
  try {
    await solvers;
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    return `${remark} This page now works offline.`;
  } catch {
    return `${remark} To work offline, this page needs HTTPS, and a browser that may store it.`;
  }
}

/** A line to the solvers. It does one thing at a time, and knows only what it has read itself. */
export class Link {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Fails the request that is being answered. @type {(reason: unknown) => void} */
  #fail = () => {};

  /** @param {string} path @param {Settings} settings @param {Asking} asking */
  ask(path, settings, asking) {
    const answered = this.#queue.then(() => this.#send(path, settings, asking));
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** Frees the worker's memory. The next request starts another. */
  close() {
    this.#fail(new DOMException("The line was closed.", "AbortError"));
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {string} path @param {Settings} settings @param {Asking} asking @returns {Promise<Response>} */
  async #send(path, settings, { method = "GET", body, signal, stop, listen }) {
    const [module, bytes] = await Promise.all([solvers, new Blob([body ?? ""]).arrayBuffer()]);
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
    }));
    // A busy worker gets no messages, and a static host cannot allow shared memory. But the worker can
    // see that this address has been revoked.
    const leash = URL.createObjectURL(new Blob());
    const ended = new AbortController();
    /** @type {Response} */
    const response = await new Promise((resolve, reject) => {
      const giveUp = (/** @type {string} */ message) => {
        if (ended.signal.aborted) return;
        reject(signal?.aborted ? signal.reason : new Error(message));
        this.close();
      };
      const cancel = () => {
        URL.revokeObjectURL(leash);
        setTimeout(giveUp, PATIENCE_MS, "The search did not stop by itself, so it was ended.");
      };
      this.#fail = reject;
      for (const each of [signal, stop])
        each?.addEventListener("abort", cancel, { signal: ended.signal });
      if (stop?.aborted) cancel();
      worker.onerror = () => giveUp("The solver failed, perhaps for want of memory.");
      worker.onmessage = ({ data }) => {
        if (data.hasFailed) giveUp("The solver failed, perhaps for want of memory.");
        else if (data.line) listen?.(JSON.parse(data.line));
        else resolve(new Response(data.bytes, data));
      };
      worker.postMessage({ module, method, path, settings, bytes, leash }, [bytes]);
    }).finally(() => {
      ended.abort();
      URL.revokeObjectURL(leash);
    });
    signal?.throwIfAborted();
    return response;
  }
}
