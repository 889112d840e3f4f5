// Asking before acting.

import { el } from "../../lib/dom.js";
import { form } from "./form.js";

/**
 * Opens a form over the page. It stays open while `submit` is refused.
 * @param {Omit<import("./form.js").FormPlan, "fields"> & {title: string, message?: string, fields?: import("../../lib/dom.js").Child[]}} plan
 * @returns {Promise<boolean>} whether it was submitted
 */
export function ask({ title, message, fields = [], submit, ...plan }) {
  const dialog = el("dialog", { class: "panel", "aria-label": title });
  const cancel = el("button", { class: "button", type: "button", autofocus: !fields.length, onclick: () => dialog.close() }, "Go back");
  dialog.append(
    form({
      ...plan,
      fields: [el("h2", {}, title), message && el("p", { class: "muted" }, message), ...fields],
      others: [cancel],
      submit: (values) => submit(values).then(() => dialog.close("done")),
    }),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}
