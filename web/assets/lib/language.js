// The language of the page: the shopper's choice, or else their browser's.

import { stage } from "./stage.js";

/** Each language's code, which names its folder in words/, and its name in that language. */
export const languages = { en: "English", zh: "简体中文" };

/** Whether this is a page for staff. */
export const inConsole = !stage.embedded && /^\/admin(\/|$)/.test(location.pathname);

const storageKey = "language";

/** The language picked with the switch on this device, or that of the page around the element, if any. */
function chosenLanguage() {
  if (stage.embedded) return stage.language;
  try {
    return localStorage.getItem(storageKey);
  } catch {
    // If storage is blocked, the browser's languages decide.
    return null;
  }
}

/** @param {string} code */
export function chooseLanguage(code) {
  localStorage.setItem(storageKey, code);
}

/** The first language of the shop's that the shopper or their browser asks for, if there is one. */
export function wantedLanguage() {
  return [chosenLanguage() ?? "", ...navigator.languages.map((tag) => tag.split("-")[0])].find((code) => Object.hasOwn(languages, code));
}

export const language = wantedLanguage() ?? "en";

/**
 * The address is made when the page runs, which keeps every language out of a bundle.
 * @param {string} part a file in each folder of words/
 */
export async function loadWords(part) {
  return (await import(new URL(`../words/${language}/${part}.js`, import.meta.url).href)).default;
}
