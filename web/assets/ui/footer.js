// What every page has at its foot, below the merchant's links and lines: the zone of its times, and the language switch.

import { el } from "../lib/dom.js";
import { zoneName } from "../lib/format.js";
import { chooseLanguage, language, languages } from "../lib/language.js";
import { currentUser, passwordSignIn, saveLanguage, signInUrl } from "../lib/session.js";
import { text } from "../messages.js";
import { taskButton } from "./parts.js";

export function footer() {
  const buttons = Object.entries(languages).map(([code, name]) =>
    Object.assign(taskButton("", name, () => switchTo(code)), { lang: code, ariaPressed: String(code === language) }),
  );
  return el("div", { class: "spread wrapping" }, el("p", {}, text.timesIn(zoneName())), signInUrl && passwordLink(), el("p", { class: "switch" }, ...buttons));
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

/** @param {string} code */
async function switchTo(code) {
  chooseLanguage(code);
  if (await currentUser().catch(() => null)) await saveLanguage();
  location.reload();
}
