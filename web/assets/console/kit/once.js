// Changes that must not happen twice.

import { ApiError, hasCode, request, withRetries } from "../../lib/api.js";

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
 * @param {ErrorCode} [whenDone] how a repeat is refused, which after a lost answer means that the change was made
 * @returns {Promise<T>}
 */
export async function sendSurely(method, path, body, whenDone = method === "DELETE" ? "not_found" : undefined) {
  let inDoubt = false;
  try {
    return await withRetries(() => request(method, path, body), (error) => (inDoubt ||= error.unanswered));
  } catch (error) {
    if (inDoubt && whenDone && hasCode(error, whenDone)) return /** @type {T} */ (undefined);
    throw error;
  }
}

/**
 * Returns a function that POSTs to a route that takes no Idempotency-Key. After a lost answer, it looks before it sends again.
 * @template T, Before
 * @param {string} path
 * @param {() => Promise<Before>} look reads what the request would change
 * @param {(before: Before, after: Before, body: any) => Promise<T | undefined>} outcome gives undefined to have the request sent again
 * @returns {(body: object) => Promise<T>}
 */
export function postChecked(path, look, outcome) {
  /** @type {{before: Before, body: object} | undefined} */
  let unanswered;
  return (body) =>
    withRetries(async () => {
      const before = await look();
      const found = unanswered && (await outcome(unanswered.before, before, unanswered.body));
      if (found) return found;
      try {
        return await request("POST", path, body);
      } catch (error) {
        if (error instanceof ApiError && error.unanswered) unanswered = { before, body };
        throw error;
      }
    });
}

/**
 * Returns a function that makes a thing whose secret only the answer holds. One whose answer was lost is of no use,
 * so it is deleted and made again.
 * @template {{id: string}} T
 * @param {string} path of the list, which has the newest first
 * @param {(thing: T, body: any) => boolean} isMadeBy
 * @returns {(body: object) => Promise<any>}
 */
export function postForSecret(path, isMadeBy) {
  /** @type {() => Promise<List<T>>} */
  const look = () => request("GET", path);
  return postChecked(path, look, async (before, after, body) => {
    const lost = after.data.find((thing) => isMadeBy(thing, body) && !before.data.some(({ id }) => id === thing.id));
    if (lost) await sendSurely("DELETE", `${path}/${lost.id}`);
    return undefined;
  });
}
