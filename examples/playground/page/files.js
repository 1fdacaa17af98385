// The user's files, which are too large for a record of `shelf.js`.

import * as api from "./api.js";
import { complain } from "./shelf.js";

/** So many of the newest files stay in any case, since another tab may refer to them. */
const SPARED_FILES = 20;
/** A longer text is kept as a file. */
const LONGEST_TEXT = 50000;

/** Those of this visit, so that the page works without storage. @type {Map<number, Blob>} */
const held = new Map();

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} work @returns {Promise<T>} */
function inStore(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("puzzlewright", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = work(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {string} name @param {Blob | string} content @returns {Source} */
export function sourceOf(name, content) {
  if (typeof content === "string" && content.length <= LONGEST_TEXT) return { name, text: content };
  const file = Date.now() + Math.random();
  held.set(file, new Blob([content]));
  return { name, file };
}

/** Stores a source's file, once it has been read as a puzzle. @param {Source} source */
export async function keep(source) {
  const file = "file" in source ? source.file : 0;
  try {
    // Some browsers store no blob in a private window.
    const bytes = await held.get(file)?.arrayBuffer();
    if (!bytes) return;
    held.set(file, new Blob([bytes]));
    await inStore((store) => store.put(bytes, file));
    const records = JSON.stringify([{ ...localStorage }, { ...sessionStorage }]);
    for (const old of (await inStore((store) => store.getAllKeys())).slice(0, -SPARED_FILES)) {
      if (!records.includes(String(old))) await inStore((store) => store.delete(old));
    }
  } catch (error) {
    complain(error);
  }
}

/** @param {Kind} kind @param {Source} source @returns {Promise<Blob>} */
export async function contentOf(kind, source) {
  if ("text" in source) return new Blob([source.text]);
  if ("sample" in source) return api.sample(kind, source.sample);
  const content =
    held.get(source.file) ?? (await inStore((store) => store.get(source.file)).catch(complain));
  if (!content) throw new Error(`This browser no longer has “${source.name}”: choose it again.`);
  return new Blob([content]);
}
