// The form that signing in and signing up share.

import { ApiError, hasCode, request } from "../lib/api.js";
import { el, whileBusy } from "../lib/dom.js";
import { returnFromSignIn } from "../lib/session.js";
import { text } from "../messages.js";
import { Notice } from "./notice.js";
import { field, pageTitle } from "./parts.js";

/**
 * @typedef {object} Purpose
 * @property {string} title also the button's label
 * @property {string} lead
 * @property {string} path where the email and password are posted
 * @property {import("../lib/dom.js").Attributes} password attributes of that input
 * @property {string} [passwordHint]
 * @property {{question: string, label: string, href: string}} other the way to the other form
 */

/** @param {Purpose} purpose */
export function credentialsForm({ title, lead, path, other, ...purpose }) {
  const email = el("input", { id: "email", type: "email", autocomplete: "username", required: true });
  const password = el("input", { id: "password", type: "password", required: true, ...purpose.password });
  const button = el("button", { class: "button primary" }, title);
  const notice = new Notice();

  async function submit() {
    notice.clear();
    try {
      // The token in the answer is for other clients; a browser has the cookie.
      await request("POST", path, { email: email.value, password: password.value });
      returnFromSignIn();
    } catch (error) {
      if (hasCode(error, "unauthenticated")) notice.say(text.account.wrongPassword, "error");
      else notice.fail(error);
      const aboutEmail = error instanceof ApiError && (error.problem.field === "email" || error.code === "email_taken");
      (aboutEmail ? email : password).focus();
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(button, submit);
  }

  return el(
    "form",
    { class: "panel stack narrow", onsubmit },
    el("div", { class: "intro" }, pageTitle(title), el("p", {}, lead)),
    field(text.account.email, email),
    field(text.account.password, password, purpose.passwordHint),
    notice.node,
    button,
    el("p", { class: "hint centred" }, `${other.question} `, el("a", { href: other.href }, other.label)),
  );
}
