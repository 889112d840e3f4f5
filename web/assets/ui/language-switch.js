// A button for each language.

import { el } from "../lib/dom.js";
import { chooseLanguage, language, languages } from "../lib/language.js";
import { currentUser, saveLanguage } from "../lib/session.js";
import { taskButton } from "./parts.js";

export function languageSwitch() {
  const buttons = Object.entries(languages).map(([code, name]) =>
    Object.assign(taskButton("", name, () => switchTo(code)), { lang: code, ariaPressed: String(code === language) }),
  );
  return el("p", { class: "switch" }, ...buttons);
}

/** @param {string} code */
async function switchTo(code) {
  chooseLanguage(code);
  if (await currentUser().catch(() => null)) await saveLanguage();
  location.reload();
}
