// Converts between typed amounts and minor units by their digits, never through floating point.

import { money } from "../../lib/format.js";
import { shop } from "./context.js";
import { input } from "./fields.js";
import { common } from "./messages.js";

/** @param {number} minorUnits of the shop's currency */
export const amount = (minorUnits) => money(minorUnits, shop.currency);

/**
 * Reads "19.99" or "19,99", in full-width characters too. Marks between thousands are refused, as "1,000" could mean either.
 * @param {string} typed
 * @returns {number | undefined} minor units
 */
export function parseMoney(typed) {
  const [, whole, fraction = ""] = /^(\d*)(?:[.,](\d+))?$/.exec(typed.normalize("NFKC").replace("。", ".").trim()) ?? [];
  if (!(whole || fraction) || fraction.length > shop.currency_digits) return undefined;
  const minorUnits = Number(whole + fraction.padEnd(shop.currency_digits, "0"));
  return Number.isSafeInteger(minorUnits) ? minorUnits : undefined;
}

/** @param {number} minorUnits */
export function typedMoney(minorUnits) {
  const places = shop.currency_digits;
  const digits = String(minorUnits).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

/**
 * An input for an amount, to be read with `Values.money`.
 * @param {string} label
 * @param {string} name
 * @param {number} [minorUnits]
 * @param {import("./fields.js").Options} [options]
 */
export function moneyInput(label, name, minorUnits, options) {
  const value = minorUnits === undefined ? "" : typedMoney(minorUnits);
  return input(common.inCurrency(label, shop.currency), name, { inputmode: "decimal", value, ...options });
}
