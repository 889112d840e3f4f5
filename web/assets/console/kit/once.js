// Changes that must not happen twice.

import { request, withRetries } from "../../lib/api.js";

/**
 * Makes a sender for one decision. However often it is retried or pressed, the
 * server sees one Idempotency-Key.
 * @param {string} path
 * @returns {(body: object) => Promise<unknown>}
 */
export function postOnce(path) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return (body) => withRetries(() => request("POST", path, body, headers));
}
