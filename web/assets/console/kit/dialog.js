// A modal dialog for confirmations and small forms.

import { el } from "../../lib/dom.js";
import { form } from "./form.js";
import { common } from "./messages.js";

/**
 * Opens a form over the page. It stays open while `submit` is refused.
 * @param {Omit<import("./form.js").FormPlan, "fields"> & {title: string, message?: string, fields?: import("../../lib/dom.js").Child[]}} plan
 * @returns {Promise<boolean>} whether it was submitted. Closing the dialog cannot cancel a request in flight, so its result is awaited.
 */
export function ask({ title, message, fields = [], submit, ...plan }) {
  const dialog = el("dialog", { class: "panel", "aria-label": title });
  const cancel = el("button", { class: "button", type: "button", autofocus: !fields.length, onclick: () => dialog.close() }, common.goBack);
  let submitted = Promise.resolve(false);

  /** @param {import("./form.js").Values} values */
  function send(values) {
    const sent = submit(values).then(() => dialog.close());
    submitted = sent.then(() => true).catch(() => false);
    return sent;
  }

  const heading = [el("h2", {}, title), message && el("p", { class: "muted" }, message)];
  dialog.append(form({ ...plan, fields: [...heading, ...fields], others: [cancel], submit: send }));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(submitted);
    });
  });
}
