// Showing what becomes of work that the shop does in the background.

import { pause } from "../../lib/api.js";
import { readPage } from "./table.js";

const everyMs = 1000;
const looks = 20;

/**
 * Reads a list again for a while, and redraws it whenever it has changed.
 * @template T
 * @param {import("./table.js").PagedTable<T>} list
 * @param {string} path
 * @param {(rows: T[]) => boolean} isSettled
 */
export async function follow(list, path, isSettled) {
  for (let look = 0; look < looks; look++) {
    await pause(everyMs);
    try {
      const { data } = await readPage(path, null);
      if (JSON.stringify(data) !== JSON.stringify(list.rows.slice(0, data.length))) await list.load();
    } catch {
      // The next look tries again.
    }
    if (isSettled(list.rows)) return;
  }
}
