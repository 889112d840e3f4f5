// A browser words its checks of a form in its own language, which need not be the page's.

import { stage } from "../lib/stage.js";
import { text } from "../messages.js";

/** Gives those checks the page's words. */
export function wordValidation() {
  /** @type {Set<HTMLInputElement>} */
  const worded = new Set();

  /** @param {Event} event */
  function word({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    input.setCustomValidity(faultOf(input));
    worded.add(input);
  }

  // A control stays invalid while it has a message, so each goes before the form is checked again.
  function clear() {
    for (const input of worded) input.setCustomValidity("");
    worded.clear();
  }

  stage.top.addEventListener("invalid", word, true);
  for (const type of ["input", "click"]) stage.top.addEventListener(type, clear, true);
}

/** @param {HTMLInputElement} input */
export function faultOf({ validity, type, min, max, minLength }) {
  const { invalid } = text;
  if (validity.valueMissing) return invalid.missing;
  if (validity.tooShort) return invalid.short(String(minLength));
  if (type === "number") return invalid.number(min, max);
  return type === "email" ? invalid.email : invalid.other;
}
