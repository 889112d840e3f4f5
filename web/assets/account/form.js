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
 * @property {import("../messages.js").ByReason} [reasons] this form's own words for some refusals
 * @property {boolean} [danger]
 */

/**
 * @param {FormPlan} plan
 * @param {() => void} [cancel]
 */
export function form({ fields, action, submit, reasons, danger }, cancel) {
  const notice = new Notice();
  const button = el("button", { class: `button ${danger ? "danger" : "primary"}` }, action);
  const back = cancel && el("button", { class: "button", type: "button", onclick: cancel }, words.cancel);
  const buttons = back ? el("div", { class: "buttons" }, button, back) : button;
  const node = el("form", { class: "stack", method: "post" }, ...fields, notice.node, buttons);

  function clearRefusal() {
    notice.clear();
    for (const input of node.querySelectorAll("input")) input.ariaInvalid = null;
  }

  async function send() {
    clearRefusal();
    try {
      await submit(Object.fromEntries(new FormData(node)));
    } catch (error) {
      if (error instanceof ApiError) refused(error);
      else notice.fail(error);
    }
  }

  /** @param {ApiError} error */
  function refused(error) {
    const { reason, field = "" } = error.problem;
    // The server does not say whether the email or the password is wrong.
    const input = node.elements.namedItem(reason === "wrong_credentials" ? "password" : field);
    const message = explain(error, { ...words.reasons, ...reasons });
    if (!(input instanceof HTMLInputElement)) return notice.say(message, "error");
    if (input.disabled) {
      // The field for a two-step code is hidden until the server asks for one.
      input.disabled = false;
      input.closest(".field")?.removeAttribute("hidden");
      notice.say(message);
    } else {
      input.ariaInvalid = "true";
      notice.say(message, "error");
    }
    input.focus();
    input.select();
  }

  node.addEventListener("reset", clearRefusal);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(button, send);
  });
  return node;
}
