// The shopper's session, as one view uses it. In the element's bundle, this takes the place of lib/session.js.

import { ApiError, pause } from "../lib/api.js";
import { stage } from "../lib/stage.js";
import { fetchShop } from "./shop.js";

/** These are the same for everyone. Without a token they need no preflight, and caches can answer them. */
const publicReads = /^\/api\/v1\/(time|shop|payment-methods|sales\/\w+(\/stock|\/draw|\/products\/\w+)?)$/;
/** How long a change waits to hear that the site's user is still the same. */
const checkWaitMs = 1000;

export const shopper = {
  /** @type {import("./identity.js").Identity | undefined} */
  identity: undefined,
  /** @type {Promise<User | null>} */
  user: Promise.resolve(null),
  signInUrl: "",
};

export const currentUser = () => shopper.user;

/** The stream's own request renews a session that has ended, so there is nothing to check. */
export const checkSession = () => undefined;

/** The merchant's sign-in page, which leads back to this one. */
export function withReturn() {
  if (!stage.signsIn) return stage.page;
  const url = new URL(shopper.signInUrl);
  url.searchParams.set("return_to", location.href);
  return url.href;
}

/** @param {import("./identity.js").Identity} identity */
export async function signIn(identity) {
  // The identity has its own copy of ApiError.
  await identity.check().catch((/** @type {ApiError} */ error) => {
    throw new ApiError(error.status, error.problem, error.retryAfterMs);
  });
  return identity.session;
}

/**
 * Sends a request with the bearer token. Once the view has gone it never answers, so that nothing follows from it.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function fetchAsShopper(path, options) {
  const signedIn = !publicReads.test(path) && (await shopper.user.catch(() => null));
  const { identity } = shopper;
  const send = signedIn && identity ? sendSigned(identity, path, options) : whileShown(() => fetchShop(path, options));
  return send.finally(() => whileShown(() => undefined));
}

/**
 * A session that has ended is renewed, and the request sent once more.
 * @param {import("./identity.js").Identity} identity
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function sendSigned(identity, path, options, renewed = false) {
  if (options.method !== "GET" && identity.checking) await Promise.race([identity.checking.catch(() => undefined), pause(checkWaitMs)]);
  const token = (identity.session ?? (await whileShown(() => renew(identity))))?.token ?? "";
  const response = await whileShown(() => fetchShop(path, { ...options, headers: { ...options.headers, Authorization: `Bearer ${token}` } }));
  if (response.status !== 401 || renewed) return response;
  identity.forget(token);
  return sendSigned(identity, path, options, true);
}

/** @param {import("./identity.js").Identity} identity */
function renew(identity) {
  return signIn(identity).catch((/** @type {ApiError} */ error) => {
    // The new view says why the shopper cannot sign in.
    if (!error.temporary && !stage.signal.aborted) stage.reload();
    throw error;
  });
}

/**
 * @template T
 * @param {() => T} task
 * @returns {Promise<T>}
 */
export const whileShown = async (task) => (stage.signal.aborted ? new Promise(() => undefined) : task());
