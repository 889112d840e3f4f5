// The words that any page may show. Checkout, the account pages and drop/ load their own as well.

import { loadWords } from "./lib/language.js";

/** @typedef {Record<string, string | undefined>} ByCode */
/** @typedef {Pick<typeof import("./lib/format.js"), "count" | "countryList" | "dateTime">} Formats */
/** @typedef {(value: string) => string} Phrase */

/**
 * Words for refusals. A function gets the refusal's `params`, and its Retry-After in words as `wait`.
 * @typedef {Partial<Record<Reason, string | ((params: Record<string, any>, formats: Formats) => string)>>} ByReason
 */

/** @type {typeof import("./words/en/shop.js").default} */
export const text = await loadWords("shop");
