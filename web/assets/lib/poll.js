import { ApiError, request } from "./api.js";

/**
 * Reads a resource again and again while the page is in view. Failures only
 * delay the next reading, except that a missing resource ends the polling.
 * @template T
 * @param {string} path
 * @param {number} everyMs
 * @param {(value: T) => void} onValue
 * @param {() => void} [onGone]
 * @returns {() => void} stops polling, and drops an answer that is on its way
 */
export function poll(path, everyMs, onValue, onGone) {
  let stopped = false;

  /** @param {number} atLeastMs */
  function schedule(atLeastMs) {
    // The jitter keeps pages that were opened together from asking together.
    setTimeout(refresh, Math.max(atLeastMs, everyMs) * (1 + Math.random() / 4));
  }

  async function refresh() {
    if (stopped) return;
    try {
      if (!document.hidden) {
        /** @type {T} */
        const value = await request("GET", path);
        if (!stopped) onValue(value);
      }
      schedule(0);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "not_found") onGone?.();
      else schedule(error.retryAfterMs);
    }
  }

  schedule(0);
  return () => {
    stopped = true;
  };
}
