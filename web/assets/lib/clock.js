// The server's clock. It is read over the network and then advanced by
// performance.now(), so the device's own clock plays no part.

import { request, withRetries } from "./api.js";
import { stage } from "./stage.js";

/** A reading is off by at most half its round trip; this is good enough for a countdown. */
const goodRoundTripMs = 200;
const maxReadings = 3;
/** Often enough that no second is visibly late. */
const tickMs = 200;

let offsetMs = NaN;

/** The server's time in Unix milliseconds, once startClock has finished. */
export function now() {
  return performance.now() + offsetMs;
}

/** Sets the clock, and again whenever the tab is shown: performance.now() stops while a device sleeps. */
export async function startClock() {
  await withRetries(setClock);
  // On failure the last reading stands, and the offline banner says why.
  const reset = () => document.hidden || withRetries(setClock).catch(() => undefined);
  document.addEventListener("visibilitychange", reset, { signal: stage.signal });
}

/**
 * Resolves after one reading, so that a slow connection does not hold the page up. Further ones follow if that was poor.
 * @param {number} [bestMs] the shortest round trip so far
 * @param {number} [readings] this one included
 */
async function setClock(bestMs = Infinity, readings = 1) {
  const sent = performance.now();
  /** @type {{now: string}} */
  const time = await request("GET", "/time");
  const roundTripMs = performance.now() - sent;
  if (roundTripMs < bestMs) offsetMs = Date.parse(time.now) - (sent + roundTripMs / 2);
  const shortestMs = Math.min(bestMs, roundTripMs);
  if (shortestMs > goodRoundTripMs && readings < maxReadings) setClock(shortestMs, readings + 1).catch(() => undefined);
}

/**
 * Draws now, and then several times a second until the node leaves the page.
 * @param {Node} node
 * @param {() => void} draw
 */
export function tick(node, draw) {
  draw();
  const timer = setInterval(() => (node.isConnected ? draw() : clearInterval(timer)), tickMs);
}
