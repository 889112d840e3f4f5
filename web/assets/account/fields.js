// The inputs of the account forms. Each is named as the API names it.

import { el } from "../lib/dom.js";
import { field } from "../ui/parts.js";
import { words } from "./messages.js";

const minPasswordLength = 8;

/** Several forms can be open at once, and each input needs an id of its own. */
let lastId = 0;

/**
 * @param {string} name
 * @param {string} label
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {string} [hint]
 */
export function inputField(name, label, attributes, hint) {
  return field(label, el("input", { id: `${name}-${++lastId}`, name, required: true, ...attributes }), hint);
}

export function emailField(label = words.fields.email) {
  // An input of type email refuses an address with an invisible character, and cannot say why. The server tidies it.
  return inputField("email", label, { inputmode: "email", autocomplete: "username", autocapitalize: "none", spellcheck: "false" });
}

/** @param {string} label */
export function passwordField(label) {
  return inputField("password", label, { type: "password", autocomplete: "current-password" });
}

/**
 * @param {string} label
 * @param {string} [name]
 */
export function newPasswordField(label, name = "password") {
  const attributes = { type: "password", autocomplete: "new-password", minlength: minPasswordLength };
  return inputField(name, label, attributes, words.fields.passwordHint);
}

/** @param {boolean} shown if false, the field stays hidden until the server asks for a code */
export function codeField(shown) {
  const attributes = { autocomplete: "one-time-code", autocapitalize: "none", spellcheck: "false", disabled: !shown };
  const node = inputField("code", words.fields.code, attributes, words.fields.codeHint);
  node.hidden = !shown;
  return node;
}

/**
 * What a signed-in shopper types to show that the account is theirs.
 * @param {User} user
 */
export function proofFields(user) {
  return [passwordField(words.fields.currentPassword), codeField(user.two_step)];
}
