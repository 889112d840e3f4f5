// What every page has at its foot, below the merchant's links and lines: the zone of its times, and the language switch.

import { el } from "../lib/dom.js";
import { zoneName } from "../lib/format.js";
import { currentUser, passwordSignIn, signInUrl } from "../lib/session.js";
import { text } from "../messages.js";
import { languageSwitch } from "./language-switch.js";

export function footer() {
  return el("div", { class: "spread wrapping" }, el("p", {}, text.timesIn(zoneName())), signInUrl && passwordLink(), languageSwitch());
}

/** Sign in leads to the merchant, so this is a guest's way to the form for passwords. */
function passwordLink() {
  const link = el("a", { href: passwordSignIn(), hidden: true }, text.passwordSignIn);
  currentUser().then(
    (user) => (link.hidden = Boolean(user) || location.pathname === "/sign-in"),
    () => undefined,
  );
  return link;
}
