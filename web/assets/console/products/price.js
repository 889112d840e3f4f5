// A price of 0 must be confirmed, so that a slip never gives the goods away.

import { checkbox } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { words } from "./messages.js";

/** @param {boolean} [checked] */
export const giveawayBox = (checked) => checkbox(words.giveaway.allow, "free", { checked });

/**
 * @param {import("../kit/form.js").Values} values of a form with a giveawayBox
 * @param {string} name
 */
export function priceOf(values, name) {
  const price = values.money(name);
  if (price === 0 && !values.checked("free")) throw fieldError(name, words.giveaway.unconfirmed);
  return price;
}

/**
 * A price as the API takes it.
 * @param {number} price
 */
export const priced = (price) => ({ price, free: price === 0 });
