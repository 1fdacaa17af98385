// How requests reach the solvers: over HTTP. The static site has a file of its own in place of this one.

const GONE = "The playground is not answering. Is it still running in your terminal?";

/** Whether the solvers can draw an SVG file themselves. */
export const READS_SVG = true;

/** Resolves to a remark for the foot of the page. */
export async function prepare() {
  return "Puzzles are solved by the program in your terminal, and kept in this browser.";
}

/** A line to the solvers. Here all lines lead to the one server, which has threads of its own. */
export class Link {
  /** With `listen`, the response is a search's last line.
   * @param {string} path @param {Settings} settings @param {Asking} asking */
  async ask(path, settings, { method, body, signal, stop, listen }) {
    const address = `/api/${path}?${new URLSearchParams(settings)}`;
    const response = await fetch(address, { method, body, signal }).catch(explain);
    if (!listen || !response.ok) return response;
    for await (const line of lines(response)) {
      const news = JSON.parse(line);
      if (news.event === "done" || news.event === "failed") return new Response(line);
      if (news.event === "started") {
        // If this fails, so does the search, which reports it.
        const halt = () => this.ask(`searches/${news.search}/stop`, {}, { method }).catch(() => {});
        if (stop?.aborted) halt();
        else stop?.addEventListener("abort", halt);
      } else listen(news);
    }
    throw new Error(GONE);
  }

  /** Frees what only this line knew of. */
  close() {}
}

/** @param {unknown} error @returns {never} */
function explain(error) {
  throw error instanceof TypeError ? new Error(GONE) : error;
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
