// Changes that must not happen twice.

import { request, withRetries } from "../../lib/api.js";

/**
 * Returns a function that POSTs with one fixed Idempotency-Key, so that neither
 * a retry nor a second click repeats the change. After a lost answer, the retry finds out what happened.
 * @template [T=unknown]
 * @param {string} path
 * @returns {(body: object) => Promise<T>}
 */
export function postOnce(path) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return (body) => withRetries(() => request("POST", path, body, headers));
}

/**
 * Sends a change that does no more the second time, and so can be sent until it is answered.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export const sendSurely = (method, path, body) => withRetries(() => request(method, path, body));
