// Who is signed in, and the way to the sign-in page and back.

import { connection, hasCode, read, request } from "./api.js";
import { wantedLanguage } from "./language.js";
import { TabStorage } from "./tab-storage.js";

/** The pages that a shopper is never sent back to after signing in. */
const authPages = ["/sign-in", "/sign-up", "/forgot-password", "/reset-password", "/confirm-email", "/invitation"];

/** @type {Promise<User | null> | undefined} */
let user;
/** Whether this page was drawn for somebody who is signed in. */
let hasSession = false;

/** @type {TabStorage<boolean>} tells the sign-in page why the shopper has come */
export const sessionEnded = new TabStorage("session-ended");

/** @type {TabStorage<Problem>} tells the sign-in page why a link did not sign the shopper in */
export const linkRefused = new TabStorage("link-refused");
/** @type {Problem | undefined} */
let linkRefusal;

/** The merchant's own sign-in page, in a shop that takes their accounts. */
export const { signInUrl } = document.documentElement.dataset;
/** Whether shoppers may make an account with a password here. */
export const takesSignUps = !("noSignUp" in document.documentElement.dataset);

let signsInHere = () => false;

/** @param {() => boolean} offer is called when the session has ended, and returns true to keep the page, which then signs in by itself */
export function offerSignInHere(offer) {
  signsInHere = offer;
}

// Whichever request finds that the session has ended, the page leads to sign-in, and that leads back here.
connection.addEventListener("signed-out", () => {
  if (!hasSession || authPages.includes(location.pathname) || signsInHere()) return;
  forgetUser();
  sessionEnded.value = true;
  location.replace(ownPage("/sign-in"));
});

/** The signed-in shopper, or null. The server is asked once for each page. */
export function currentUser() {
  user ??= read("/account").then(
    (account) => {
      hasSession = true;
      return account;
    },
    (error) => {
      if (hasCode(error, "unauthenticated")) return null;
      throw error;
    },
  );
  return user;
}

/**
 * Makes everyone who asks for the shopper wait for what comes of a link that carries a token.
 * @param {Promise<{user: User | null, refusal?: Problem}>} arrival
 */
export function awaitArrival(arrival) {
  user = arrival.then((outcome) => {
    hasSession = Boolean(outcome.user);
    linkRefusal = outcome.refusal;
    return outcome.user;
  });
}

export function forgetUser() {
  user = undefined;
  hasSession = false;
}

/** Asks whether the session still stands. A refusal leads to sign-in, as that of any request does. */
export function checkSession() {
  if (hasSession) read("/account").catch(() => undefined);
}

/** The signed-in shopper. Anyone else is sent to sign in, and gets null. */
export async function requireUser() {
  const signedIn = await currentUser();
  if (signedIn) return signedIn;
  linkRefused.value = linkRefusal ?? null;
  location.replace(ownPage("/sign-in"));
  return null;
}

/** Makes the shopper's language that of the account's mail and payment pages. After a failure, the next sign-in tries again. */
export async function saveLanguage() {
  const language = wantedLanguage();
  if (!language) return;
  /** @type {User | null} */
  const account = await request("GET", "/account").catch(() => null);
  if (account?.language !== language) await request("PATCH", "/account", { language }).catch(() => undefined);
}

export async function signOut() {
  const had = hasSession;
  hasSession = false;
  try {
    await request("DELETE", "/sessions/current");
  } catch (error) {
    if (!hasCode(error, "unauthenticated")) {
      hasSession = had;
      throw error;
    }
  }
  location.assign("/");
}

/** @typedef {"/sign-in" | "/sign-up" | "/forgot-password"} AuthPage */

/**
 * A link to a sign-in page that afterwards leads back to where the shopper was. Sign in is the merchant's own, if they have one.
 * @param {AuthPage} path
 */
export function withReturn(path) {
  return path === "/sign-in" && signInUrl ? merchantSignIn(signInUrl, returnAddress()) : ownPage(path);
}

/** A link to the form for passwords, which staff and local shoppers need even if Sign in leads to the merchant. */
export const passwordSignIn = () => ownPage("/sign-in") + (signInUrl ? "#password" : "");

/** @param {AuthPage} path */
function ownPage(path) {
  const signingIn = authPages.includes(location.pathname);
  return path + (signingIn ? location.search : `?${new URLSearchParams({ next: location.pathname + location.search + location.hash })}`);
}

/**
 * @param {string} page the merchant's sign-in
 * @param {string} returnTo goes without its fragment, since the merchant adds the token as one
 */
export function merchantSignIn(page, returnTo) {
  const url = new URL(page);
  url.searchParams.set("return_to", returnTo.split("#")[0]);
  return url.href;
}

/** Where the shopper is, or on a sign-in page where they were. Only a path on this site counts, so this is no open redirect. */
export function returnAddress() {
  if (!authPages.includes(location.pathname)) return location.href;
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  return location.origin + (next.startsWith("/") ? next : "/");
}

export function returnFromSignIn() {
  location.replace(returnAddress());
}

/** Leads a signed-in shopper on from a sign-in form that the Back button or a reload has brought up again. */
export async function skipSignIn() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!["/sign-in", "/sign-up"].includes(location.pathname) || arrival?.type === "navigate") return;
  if (await currentUser().catch(() => null)) returnFromSignIn();
}
