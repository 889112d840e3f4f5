// A form that says why it was refused, and leads back to the input at fault.

import { ApiError } from "../lib/api.js";
import { el, whileBusy } from "../lib/dom.js";
import { explain, Notice } from "../ui/notice.js";
import { words } from "./messages.js";

/**
 * @typedef {object} FormPlan
 * @property {import("../lib/dom.js").Child[]} fields
 * @property {string} action the button's label
 * @property {(values: Record<string, FormDataEntryValue>) => Promise<unknown>} submit
 * @property {import("../messages.js").ByCode} [errors] this form's own words for refusals
 * @property {import("../messages.js").ByCode} [faults] and for a fault in a field, by its name
 * @property {boolean} [danger]
 */

/** @type {import("../messages.js").ByCode} */
const fieldByCode = { email_taken: "email", unauthenticated: "password" };

/**
 * @param {FormPlan} plan
 * @param {() => void} [cancel]
 */
export function form({ fields, action, submit, errors = {}, faults = {}, danger }, cancel) {
  const notice = new Notice();
  const button = el("button", { class: `button ${danger ? "danger" : "primary"}` }, action);
  const back = cancel && el("button", { class: "button", type: "button", onclick: cancel }, words.cancel);
  const buttons = back ? el("div", { class: "buttons" }, button, back) : button;
  const node = el("form", { class: "stack", method: "post" }, ...fields, notice.node, buttons);

  async function send() {
    notice.clear();
    for (const input of node.querySelectorAll("input")) input.ariaInvalid = null;
    try {
      await submit(Object.fromEntries(new FormData(node)));
    } catch (error) {
      if (error instanceof ApiError) refused(error);
      else notice.fail(error);
    }
  }

  /** @param {ApiError} error */
  function refused(error) {
    const input = node.elements.namedItem(fieldByCode[error.code] ?? error.problem.field ?? "");
    const reason = faults[error.problem.field ?? ""] ?? fault(error) ?? errors[error.code] ?? explain(error);
    if (!(input instanceof HTMLInputElement)) return notice.say(reason, "error");
    if (input.disabled) {
      input.disabled = false;
      input.closest(".field")?.removeAttribute("hidden");
      notice.say(words.fields.codeNeeded);
    } else {
      input.ariaInvalid = "true";
      notice.say(reason, "error");
    }
    input.focus();
    input.select();
  }

  node.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(button, send);
  });
  return node;
}

/** @param {ApiError} error */
function fault({ code, problem }) {
  if (code === "email_taken") return undefined;
  // Signing up and resetting also call their new password "password".
  if (problem.field === "password" && code === "invalid_request") return words.faults.new_password;
  return words.faults[problem.field ?? ""];
}
