// Signing in again over the page, so that an ended session takes no typed work with it.

import { codeField, emailField, passwordField } from "../../account/fields.js";
import { form } from "../../account/form.js";
import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { text } from "../../messages.js";
import { staff } from "./context.js";
import { controlOf } from "./fields.js";
import { common } from "./messages.js";
import { toast } from "./toast.js";
import { changedForms } from "./unsaved.js";

const { title } = common.signIn;

/** @type {HTMLDialogElement | undefined} */
let asking;

/** Asks for the password here if the page has unsaved input, and returns whether it does. */
export function signInOverUnsaved() {
  if (!asking && changedForms().length) asking = openDialog();
  return Boolean(asking);
}

function openDialog() {
  const dialog = el("dialog", { class: "panel", "aria-label": title });
  // The page was drawn for this person and their role, so nobody else signs in here.
  const email = emailField();
  Object.assign(controlOf(email), { value: staff.email, readOnly: true });
  const password = passwordField(common.signIn.password);
  controlOf(password).autofocus = true;
  const fields = [el("h2", {}, title), el("p", { class: "muted" }, common.signIn.why), email, password, codeField(false)];

  /** @param {object} values */
  async function submit(values) {
    await request("POST", "/sessions", values);
    dialog.close();
    toast(common.signIn.done);
  }

  dialog.append(form({ fields, action: text.signIn, submit }, () => dialog.close()));
  dialog.addEventListener("close", () => {
    dialog.remove();
    asking = undefined;
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
