// The language of the page: the person's choice, or else their browser's.

import { stage } from "./stage.js";

/* global LANGUAGES */

/** Each language's tag, which names its folder in words/, and its name in that language. */
export const languages = LANGUAGES;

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

/**
 * A tag's language, script and region, with those that it leaves out filled in: "zh" gives zh, Hans and CN.
 * @param {string} tag
 */
export function partsOf(tag) {
  try {
    const { language, script, region } = new Intl.Locale(tag).maximize();
    return [language, script, region];
  } catch {
    // The page around the element may give no language, or a malformed one.
    return [];
  }
}

/**
 * The shop's language that is nearest to a tag, if one is of the same language.
 * @param {string} tag
 */
export function nearestLanguage(tag) {
  if (Object.hasOwn(languages, tag)) return tag;
  const wanted = partsOf(tag);
  /** @param {number} parts */
  const sharing = (parts) => Object.keys(languages).find((code) => String(partsOf(code).slice(0, parts)) === String(wanted.slice(0, parts)));
  return sharing(3) ?? sharing(2) ?? sharing(1);
}

/** The first language of the shop's that the person or their browser asks for, if there is one. */
export function wantedLanguage() {
  for (const tag of [chosenLanguage(), ...navigator.languages]) {
    const code = tag && nearestLanguage(tag);
    if (code) return code;
  }
}

export const language = wantedLanguage() ?? "en";

/**
 * The address is made when the page runs, which keeps every language out of a bundle.
 * @param {string} part a file in each folder of words/
 */
export async function loadWords(part) {
  return (await import(new URL(`../words/${language}/${part}.js`, import.meta.url).href)).default;
}
