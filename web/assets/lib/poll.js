import { ApiError, request } from "./api.js";
import { stage } from "./stage.js";

/** Calls of soon() within this time cause one request. */
const soonMs = 100;

/**
 * Polls a resource while the tab is visible. A failure only delays the next
 * request, except that a 404 calls `onGone` and ends the polling.
 * @template T
 * @param {string} path
 * @param {number | ((last?: T) => number)} interval the milliseconds between requests
 * @param {(value: T) => void} onValue
 * @param {{onGone?: () => void, unless?: () => boolean}} [options] `unless` skips the timed requests, but not those of soon()
 * @returns {{soon(): void, stop(): void}} soon() polls at once. Both discard an answer in flight
 */
export function poll(path, interval, onValue, { onGone, unless } = {}) {
  const intervalAfter = typeof interval === "number" ? () => interval : interval;
  let everyMs = intervalAfter();
  // Each schedule() and stop() adds one, which cancels older timers and answers.
  let generation = 0;

  /**
   * @param {number} waitMs
   * @param {boolean} requested
   */
  function schedule(waitMs, requested) {
    generation++;
    // The jitter keeps pages that were opened together from asking together.
    setTimeout(refresh, waitMs * (1 + Math.random() / 4), generation, requested);
  }

  /**
   * @param {number} scheduledIn
   * @param {boolean} requested
   */
  async function refresh(scheduledIn, requested) {
    if (scheduledIn !== generation || stage.signal.aborted) return;
    if (!requested && (document.hidden || unless?.())) return schedule(everyMs, false);
    try {
      /** @type {T} */
      const value = await request("GET", path);
      if (scheduledIn !== generation) return;
      everyMs = intervalAfter(value);
      schedule(everyMs, false);
      onValue(value);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (scheduledIn !== generation) return;
      if (error.code === "not_found") onGone?.();
      else schedule(Math.max(error.retryAfterMs, everyMs), requested);
    }
  }

  schedule(everyMs, false);
  return { soon: () => schedule(soonMs, true), stop: () => void generation++ };
}
