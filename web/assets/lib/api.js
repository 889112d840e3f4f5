// The API client, with timeouts and retries. On the shop's own pages, the session is in an HttpOnly cookie.

import { stage } from "./stage.js";

/** Longer than any wait inside the server, so a timeout means a lost answer. */
const timeoutMs = 10_000;
/** With the backoff below, the retries span about seven seconds. */
const maxTries = 5;
const firstBackoffMs = 400;
/** A longer Retry-After is shown to the shopper instead of waited out. */
const maxSilentWaitMs = 5000;

/** Fires "online" or "offline" after each request, and "signed-out" when one is refused for want of a session. */
export const connection = new EventTarget();

/** A refusal by the server, or with status 0 the lack of any answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem} problem
   * @param {number} [retryAfterMs]
   */
  constructor(status, problem, retryAfterMs = 0) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
    this.code = problem.code ?? "";
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the request may have taken effect all the same. */
  get unanswered() {
    return this.status === 0 || this.status >= 500;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.unanswered || this.status === 429;
  }
}

/**
 * @param {unknown} error
 * @param {...ErrorCode} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.some((code) => code === error.code);
}

/**
 * Sends one request, once.
 * @template T
 * @param {string} method
 * @param {string} path below /api/v1
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<T>}
 */
export async function request(method, path, body, headers) {
  const { response, json } = await exchange(`/api/v1${path}`, {
    method,
    headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (response.ok) return json;
  const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000 || 0;
  throw refusal(response.status, json ?? { code: "unavailable" }, retryAfterMs);
}

/**
 * Makes the error for an answer of the server's, and announces a missing session.
 * @param {number} status
 * @param {Problem} problem
 * @param {number} retryAfterMs
 */
export function refusal(status, problem, retryAfterMs) {
  if (problem.reason === "not_signed_in") connection.dispatchEvent(new Event("signed-out"));
  return new ApiError(status, problem, retryAfterMs);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function exchange(url, options) {
  try {
    const response = await stage.fetch(url, options);
    // A proxy's error page is not JSON, and a 204 has no body.
    const isJSON = response.headers.get("Content-Type")?.includes("json");
    const json = isJSON ? await response.json() : undefined;
    connection.dispatchEvent(new Event("online"));
    return { response, json };
  } catch (error) {
    if (error instanceof ApiError) throw error;
    connection.dispatchEvent(new Event("offline"));
    throw new ApiError(0, { code: "offline" });
  }
}

/**
 * Repeats a request that is safe to repeat while its failure is
 * temporary. Waits are never shorter than Retry-After.
 * @template T
 * @param {() => Promise<T>} send
 * @param {(error: ApiError) => void} [onRetry]
 * @returns {Promise<T>}
 */
export async function withRetries(send, onRetry) {
  for (let tries = 1; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.temporary)) throw error;
      if (tries === maxTries || error.retryAfterMs > maxSilentWaitMs) throw error;
      onRetry?.(error);
      await pause(Math.max(error.retryAfterMs, firstBackoffMs * 2 ** (tries - 1)));
    }
  }
}

/**
 * Waits before a retry, with jitter so that refused shoppers do not all retry at once.
 * @param {number} atLeastMs
 */
export function pause(atLeastMs) {
  return new Promise((resolve) => setTimeout(resolve, atLeastMs * (1 + Math.random() / 2)));
}

/**
 * GETs a resource, with retries.
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export function read(path) {
  return withRetries(() => request("GET", path));
}
