// Changes that must not happen twice.

import { request, withRetries } from "../../lib/api.js";

/**
 * Returns a function that POSTs with one fixed Idempotency-Key, so that neither
 * a retry nor a second click repeats the change.
 * @param {string} path
 * @returns {(body: object) => Promise<unknown>}
 */
export function postOnce(path) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return (body) => withRetries(() => request("POST", path, body, headers));
}
