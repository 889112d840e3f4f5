// Who is signed in, and the way to the sign-in page and back.

import { hasCode, read, request } from "./api.js";
import { chosenLanguage } from "./language.js";

/** The pages that a shopper is never sent back to after signing in. */
const authPages = ["/sign-in", "/sign-up", "/forgot-password", "/reset-password", "/confirm-email", "/invitation"];

/** @type {Promise<User | null> | undefined} */
let user;

/** The signed-in shopper, or null. The server is asked once for each page. */
export function currentUser() {
  user ??= read("/account").catch((error) => {
    if (hasCode(error, "unauthenticated")) return null;
    throw error;
  });
  return user;
}

export function forgetUser() {
  user = undefined;
}

/** The signed-in shopper. Anyone else is sent to sign in, and gets null. */
export async function requireUser() {
  const signedIn = await currentUser();
  if (!signedIn) location.replace(withReturn("/sign-in"));
  return signedIn;
}

/** Saves the chosen language as that of the account's mail. After a failure, the next sign-in tries again. */
export async function saveLanguage() {
  const language = chosenLanguage();
  if (language) await request("PATCH", "/account", { language }).catch(() => undefined);
}

export async function signOut() {
  try {
    await request("DELETE", "/sessions/current");
  } catch (error) {
    if (!hasCode(error, "unauthenticated")) throw error;
  }
  location.assign("/");
}

/**
 * A link to a sign-in page that afterwards leads back to where the shopper was.
 * @param {"/sign-in" | "/sign-up" | "/forgot-password"} path
 */
export function withReturn(path) {
  const signingIn = authPages.includes(location.pathname);
  return path + (signingIn ? location.search : `?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

/** Goes back to where the shopper was. Only a path on this site is followed, so this is no open redirect. */
export function returnFromSignIn() {
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  location.replace(next.startsWith("/") ? location.origin + next : "/");
}
