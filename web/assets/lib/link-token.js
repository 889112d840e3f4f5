// Signs in by the merchant's token in the address's fragment. Importing this starts it, so an entry does so before it asks for the shopper.

import { ApiError, request, withRetries } from "./api.js";
import { awaitArrival, currentUser } from "./session.js";

/**
 * @typedef {object} Arrival
 * @property {User | null} user who is signed in now
 * @property {Problem} [refusal] why the token did not work
 * @property {string} [rival] the unspent token, which is for another account than the user's
 * @property {string} [proof] the unspent token, with which the user has come to delete their account
 */

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get("token");

/**
 * @param {string} token
 * @returns {Promise<Schemas["Session"]>}
 */
export const exchangeToken = (token) => withRetries(() => request("POST", "/sessions/exchange", { token }));

/**
 * Whether a token names the user. This only decides whether to ask first, and the server checks the signature.
 * @param {string} token
 * @param {User} user
 */
function isFor(token, user) {
  try {
    const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    const { iss, sub } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
    return user.kind === "external" && iss === user.issuer && sub === user.subject;
  } catch {
    return false;
  }
}

/**
 * @param {string} token
 * @returns {Promise<Arrival>}
 */
async function arrive(token) {
  history.replaceState(history.state, "", location.pathname + location.search);
  const user = await currentUser();
  if (user && !isFor(token, user)) return { user, rival: token };
  if (user && location.pathname === "/account" && location.search === "?delete") return { user, proof: token };
  try {
    return { user: (await exchangeToken(token)).user };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // A shopper who opens their link twice is signed in already, and needs no word about it.
    return user ? { user } : { user, refusal: error.problem };
  }
}

const token = tokenInAddress();

/** This is null on a page that was opened without a token. */
export const arrival = token ? arrive(token) : null;
if (arrival) awaitArrival(arrival);

// A link to the page that is open differs only in its fragment, which loads nothing.
addEventListener("hashchange", () => tokenInAddress() && location.reload());
