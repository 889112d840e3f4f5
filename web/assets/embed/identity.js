// Who is signed in on the merchant's site, and their session at the shop. The page's elements share it, and only memory holds it.

import { ApiError, request, withRetries } from "../lib/api.js";

const timeoutMs = 10_000;

export class Identity {
  /** @type {{token: string, user: User} | null} null for a guest */
  session = null;
  /** @type {Promise<void> | undefined} the check that is under way */
  checking;
  #url;
  /** @type {string | null | undefined} null for a guest, and undefined until the site has answered */
  #subject;
  #changes = new EventTarget();

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /**
   * Asks again whenever the shopper comes back to the page, as they may have signed out in another tab.
   * @param {() => void} onChange called as soon as the site has another user
   * @param {AbortSignal} signal
   */
  watch(onChange, signal) {
    this.#changes.addEventListener("change", onChange, { signal });
    // After a failure the session stands: a busy site must not cost a shopper their turn.
    const check = () => document.hidden || this.check().catch(() => undefined);
    for (const type of ["focus", "pageshow"]) addEventListener(type, check, { signal });
    document.addEventListener("visibilitychange", check, { signal });
  }

  /** Makes the session that of the site's present user. Each try takes a new token, since one works once. */
  check() {
    return (this.checking ??= withRetries(() => this.#signIn()).finally(() => (this.checking = undefined)));
  }

  /** The same, for a caller who knows of a change that a check under way may have missed. */
  async recheck() {
    await this.checking?.catch(() => undefined);
    await this.check();
  }

  /** @param {string} token one that the shop has refused */
  forget(token) {
    if (this.session?.token === token) this.session = null;
  }

  /** A token that the site has just signed, or null for a guest. */
  async freshToken() {
    const { token, subject } = await askSite(this.#url);
    const changed = this.#subject !== undefined && subject !== this.#subject;
    this.#subject = subject;
    if (changed) {
      if (this.session) endSession(this.session.token);
      this.session = null;
      this.#changes.dispatchEvent(new Event("change"));
    }
    return token;
  }

  /** @returns {Promise<void>} */
  async #signIn() {
    const token = await this.freshToken();
    if (!token || this.session) return;
    const subject = this.#subject;
    const session = await request("POST", "/sessions/exchange", { token });
    if (subject !== this.#subject) return this.#signIn();
    this.session = session;
  }
}

/** @param {string} token which is forgotten even if this fails */
function endSession(token) {
  request("DELETE", "/sessions/current", undefined, { Authorization: `Bearer ${token}` }).catch(() => undefined);
}

/**
 * @param {string} url
 * @returns {Promise<{token: string | null, subject: string | null}>}
 */
async function askSite(url) {
  const response = await fetch(url, { credentials: "include", cache: "no-store", signal: AbortSignal.timeout(timeoutMs) }).catch(() => {
    throw new ApiError(0, { code: "offline", detail: `${url} did not answer.` });
  });
  const { ok, status } = response;
  if (status === 401) return { token: null, subject: null };
  if (!ok) throw new ApiError(status, { code: "unavailable", detail: `${url} answered ${status}.` });
  try {
    const { token } = await response.json();
    // The shop verifies the token. Its claims only tell one user from the next here.
    const { iss, sub } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return { token, subject: JSON.stringify([iss, sub]) };
  } catch {
    throw new ApiError(status, { code: "unavailable", detail: `${url} must answer {"token": JWT}, or 401 for a guest.` });
  }
}

/** @type {Map<string, Identity>} */
const identities = new Map();

/** @param {string} url */
export function identityAt(url) {
  const identity = identities.get(url) ?? new Identity(url);
  identities.set(url, identity);
  return identity;
}
