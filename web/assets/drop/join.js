import { ApiError, request, withRetries } from "../lib/api.js";

/**
 * Asks for a place in a waiting room, a draw or a waitlist. A failure may hide a place that an unanswered request
 * got, so the place is looked up before the failure is reported.
 * @template T
 * @param {string} path
 * @param {object | undefined} body
 * @param {string} [placePath] where the shopper's place can be read
 * @returns {Promise<T>}
 */
export async function join(path, body, placePath = path) {
  let unanswered = false;
  try {
    return await withRetries(
      () => request("POST", path, body),
      (error) => (unanswered ||= error.unanswered),
    );
  } catch (error) {
    // A refusal that follows no lost answer hides nothing, so a refused crowd asks no more.
    if (!(error instanceof ApiError) || !(unanswered || error.unanswered || error.code === "invalid_state")) throw error;
    return /** @type {Promise<T>} */ (request("GET", placePath)).catch((/** @type {ApiError} */ lookup) => {
      const inDoubt = error.unanswered && (lookup.temporary || error.code === "outcome_unknown");
      throw inDoubt ? new ApiError(0, { code: "outcome_unknown", reason: "commit_unconfirmed" }) : error;
    });
  }
}
