// What every page has at its foot: the zone of its times, and the language switch.

import { el } from "../lib/dom.js";
import { zoneName } from "../lib/format.js";
import { chooseLanguage, language, languages } from "../lib/language.js";
import { currentUser, saveLanguage } from "../lib/session.js";
import { text } from "../messages.js";
import { taskButton } from "./parts.js";

export function footer() {
  const buttons = Object.entries(languages).map(([code, name]) =>
    Object.assign(taskButton("", name, () => switchTo(code)), { lang: code, ariaPressed: String(code === language) }),
  );
  return el("footer", { class: "spread wrapping hint" }, el("p", {}, text.timesIn(zoneName())), el("p", { class: "switch" }, ...buttons));
}

/** @param {string} code */
async function switchTo(code) {
  chooseLanguage(code);
  if (await currentUser().catch(() => null)) await saveLanguage();
  location.reload();
}
