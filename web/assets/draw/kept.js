// What a shopper's device remembers of a draw, so that the shop cannot change it unseen.

import { DeviceStorage } from "../lib/tab-storage.js";

/** @typedef {"commitment" | "beacon" | "entriesHash" | "units" | "round"} Part */
/** @typedef {Partial<Record<Part, string>>} Promised */

/**
 * What a draw's notice or its proof promises. A part that is not known yet is empty.
 * @param {Pick<Draw, "commitment" | "beacon" | "entries_hash"> & {units?: Schemas["Prize"][] | null, drand?: {round?: number} | null}} draw
 * @returns {Promised}
 */
export function promisesOf({ commitment, beacon, entries_hash: entriesHash, units, drand }) {
  const prizes = (units ?? []).filter((prize) => prize.units > 0).map((prize) => `${prize.variant_id}:${prize.units}`);
  return { commitment, beacon: JSON.stringify(beacon), entriesHash, units: prizes.sort().join(), round: String(drand?.round || "") };
}

/**
 * @param {Promised} before
 * @param {Promised} now
 */
export function changedParts(before, now) {
  return /** @type {Part[]} */ (Object.keys(before)).filter((part) => before[part] && before[part] !== now[part]);
}

/**
 * Keeps each part as it was first seen, and returns all that are kept. What is first seen after the draw proves nothing.
 * @param {Draw} draw
 * @param {User} user
 */
export function keepPromises(draw, user) {
  /** @type {DeviceStorage<Promised>} */
  const kept = new DeviceStorage("draw", draw.sale_id, user.id);
  const known = Object.entries(promisesOf(draw)).filter(([, value]) => value);
  if (!draw.drawn_at) kept.value = { ...Object.fromEntries(known), ...kept.value };
  return kept.value ?? {};
}

/**
 * @param {string} saleId
 * @param {User} user
 * @returns {DeviceStorage<Entry>}
 */
export const keptEntry = (saleId, user) => new DeviceStorage("draw-entry", saleId, user.id);
