// Answers the page's requests, one at a time.

// @ts-expect-error The site's builder writes this file.
import init, { answer } from "./solvers.js";

/** Whether a blob's address can still be read. @param {string} address */
function isAlive(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** In a browser that reads no such address, every search would seem to be canceled. */
const canBeCanceled = isAlive(URL.createObjectURL(new Blob()));

onmessage = async ({ data: { module, method, path, settings, bytes, leash } }) => {
  const report = (/** @type {string} */ line) => {
    postMessage({ line });
    return !canBeCanceled || isAlive(leash);
  };
  Object.assign(globalThis, { report });
  try {
    await init({ module_or_path: module });
    const reply = answer(method, path, JSON.stringify(settings), new Uint8Array(bytes));
    const headers = {
      "Content-Type": reply.media_type,
      "Puzzles-In-File": String(reply.puzzles_in_file ?? 0),
    };
    postMessage({ status: reply.status, headers, bytes: reply.bytes });
    reply.free();
  } catch (error) {
    console.error(error);
    postMessage({ hasFailed: true });
  }
};
