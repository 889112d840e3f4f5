import { ApiError, request } from "./api.js";

/** Readings that are asked for together become one. */
const soonMs = 100;

/**
 * Reads a resource again and again while the page is in view. Failures only
 * delay the next reading, except that a missing resource ends the polling.
 * @template T
 * @param {string} path
 * @param {number | ((last?: T) => number)} pace the milliseconds between readings
 * @param {(value: T) => void} onValue
 * @param {{onGone?: () => void, onSignedOut?: () => void, unless?: () => boolean}} [options] `unless` skips the readings that are due by the clock
 * @returns {{soon(): void, stop(): void}} each also drops an answer that is on its way
 */
export function poll(path, pace, onValue, { onGone, onSignedOut, unless } = {}) {
  const paceAfter = typeof pace === "number" ? () => pace : pace;
  let everyMs = paceAfter();
  let turn = 0;

  /**
   * @param {number} waitMs
   * @param {boolean} asked
   */
  function schedule(waitMs, asked) {
    // The jitter keeps pages that were opened together from asking together.
    setTimeout(refresh, waitMs * (1 + Math.random() / 4), ++turn, asked);
  }

  /**
   * @param {number} mine
   * @param {boolean} asked
   */
  async function refresh(mine, asked) {
    if (mine !== turn) return;
    if (!asked && (document.hidden || unless?.())) return schedule(everyMs, false);
    try {
      /** @type {T} */
      const value = await request("GET", path);
      if (mine !== turn) return;
      everyMs = paceAfter(value);
      schedule(everyMs, false);
      onValue(value);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine !== turn) return;
      if (error.code === "unauthenticated") onSignedOut?.();
      if (error.code === "not_found") onGone?.();
      else schedule(Math.max(error.retryAfterMs, everyMs), asked);
    }
  }

  schedule(everyMs, false);
  return { soon: () => schedule(soonMs, true), stop: () => void turn++ };
}
