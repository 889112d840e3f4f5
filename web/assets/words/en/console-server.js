// Translations of what the server says in English, of which English needs none.

/** @typedef {import("../../messages.js").ByCode} ByCode */

export default {
  /** @type {ByCode} for each reason in docs/refusals.md. Each {name} is one of its `params`, or the {field} at fault. */
  reasons: {},
  /** @type {ByCode} by the last part of a field's name in the API */
  fields: {},
  /** @type {ByCode} the English words that are the values of `params`, and the default name of a token */
  terms: {},
};
