// A form that shows each refusal beside the field at fault.

import { ApiError } from "../../lib/api.js";
import { el, fill, whileBusy } from "../../lib/dom.js";
import { Notice } from "../../ui/notice.js";
import { faultOf } from "../../ui/validation.js";
import { common } from "./messages.js";
import { parseMoney, typedMoney } from "./money.js";
import { errorWords } from "./refusals.js";
import { markSaved } from "./unsaved.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

/**
 * @typedef {object} FormPlan
 * @property {Child[]} fields
 * @property {string} action the main button's label
 * @property {(values: Values) => Promise<unknown>} submit
 * @property {boolean} [danger]
 * @property {Child[]} [others] more buttons; the name and value of the one that submits are among the values
 */

/**
 * A validation error that the page finds itself, in the shape of the server's refusals.
 * @param {string} field
 * @param {string} detail
 */
export const fieldError = (field, detail) => new ApiError(400, { code: "invalid_request", field, detail });

/** Ends a submission in silence, when the person has gone back from a question about it. */
export class WentBack extends Error {}

/** A form's values. `whole` and `money` throw a field error for text that they cannot parse. */
export class Values {
  #data;

  /** @param {FormData} data */
  constructor(data) {
    this.#data = data;
  }

  /** @param {string} name */
  text = (name) => String(this.#data.get(name) ?? "").trim();

  /** @param {string} name of a checkbox */
  checked = (name) => this.#data.has(name);

  /** @param {string} name of several controls */
  all = (name) => this.#data.getAll(name).map(String);

  /** @param {string} name */
  whole(name) {
    const digits = this.text(name).normalize("NFKC");
    if (!/^[-+]?\d{1,15}$/.test(digits)) throw fieldError(name, common.form.whole);
    return Number(digits);
  }

  /** @param {string} name */
  money(name) {
    const minorUnits = parseMoney(this.text(name));
    if (minorUnits === undefined) throw fieldError(name, common.form.amount(typedMoney(1999)));
    return minorUnits;
  }
}

/** @param {FormPlan} plan */
export function form({ fields, action, submit, danger, others = [] }) {
  const notice = new Notice();
  const main = el("button", { class: `button ${danger ? "danger" : "primary"}` }, action);
  const node = el("form", { class: "stack", novalidate: true }, ...fields, notice.node, el("div", { class: "row" }, main, ...others));

  /** @param {HTMLElement | null} submitter */
  async function send(submitter) {
    notice.clear();
    clearFieldErrors(node);
    try {
      const invalid = /** @type {HTMLInputElement | null} */ (node.querySelector(":is(input, select, textarea):invalid"));
      if (invalid) throw fieldError(invalid.name, invalid.validity.customError ? invalid.validationMessage : faultOf(invalid));
      node.dataset.sending = "";
      await submit(new Values(new FormData(node, submitter)));
      markSaved(node);
    } catch (error) {
      if (!(error instanceof WentBack || showFieldError(node, error))) sayFailure(notice, error);
    } finally {
      delete node.dataset.sending;
    }
  }

  markSaved(node);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(main, () => send(event.submitter));
  });
  node.addEventListener("input", ({ target }) => target instanceof HTMLElement && target.ariaInvalid && clearFieldErrors(node));
  return node;
}

/**
 * @param {Notice} notice
 * @param {unknown} error
 */
function sayFailure(notice, error) {
  const isUnknown = error instanceof ApiError && error.unanswered && (!error.problem.reason || error.code === "outcome_unknown");
  const words = errorWords(error);
  if (isUnknown) words.prepend(common.form.unanswered, " ");
  notice.say(words.textContent ?? "", "error");
  if (words.childElementCount) fill(notice.node, words);
}

/**
 * Puts a refusal beside the field that it names, and returns false if no such field is visible.
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showFieldError(root, error) {
  const name = error instanceof ApiError && error.problem.field;
  const control = name && root.querySelector(`[name="${CSS.escape(name)}"]`);
  if (control) control.closest("details")?.setAttribute("open", "");
  if (!(control instanceof HTMLElement) || !control.offsetParent) return false;
  const line = el("p", { class: "fault", id: `${control.id}-fault`, role: "alert" }, errorWords(error, true));
  (control.closest(".choices") ?? control.closest(".field"))?.append(line);
  control.ariaInvalid = "true";
  control.setAttribute("aria-errormessage", line.id);
  if (root instanceof HTMLFormElement) control.focus();
  return true;
}

/** @param {HTMLElement} root */
export function clearFieldErrors(root) {
  for (const line of root.querySelectorAll(".fault")) line.remove();
  for (const control of root.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}
