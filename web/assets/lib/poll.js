import { ApiError, request } from "./api.js";

/**
 * Reads a resource again and again while the page is in view. Failures only
 * delay the next reading, except that a missing resource ends the polling.
 * @template T
 * @param {string} path
 * @param {number} everyMs
 * @param {(value: T) => void} onValue
 * @param {() => void} [onGone]
 * @param {number} [firstMs] the wait before the first reading
 * @returns {() => void} stops polling, and drops an answer that is on its way
 */
export function poll(path, everyMs, onValue, onGone, firstMs = everyMs) {
  let stopped = false;

  /** @param {number} waitMs */
  function schedule(waitMs) {
    // The jitter keeps pages that were opened together from asking together.
    setTimeout(refresh, waitMs * (1 + Math.random() / 4));
  }

  async function refresh() {
    if (stopped) return;
    try {
      if (!document.hidden) {
        /** @type {T} */
        const value = await request("GET", path);
        if (!stopped) onValue(value);
      }
      schedule(everyMs);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "not_found") onGone?.();
      else schedule(Math.max(error.retryAfterMs, everyMs));
    }
  }

  schedule(firstMs);
  return () => {
    stopped = true;
  };
}
