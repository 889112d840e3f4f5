// Staff's notes on an order, and its mail.

import { read } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { radios, textarea } from "../kit/fields.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { when } from "../kit/time.js";
import { toast } from "../kit/toast.js";
import { isErased } from "./parts.js";

/**
 * @param {FullOrder} order
 * @param {Schemas["OrderNote"][]} notes
 * @param {OrderControl} control
 */
export function notesSection(order, notes, control) {
  const entries = notes.map(({ text, author, created_at: at, event_number: told }) =>
    el(
      "li",
      {},
      el("p", { class: "lines", dir: "auto" }, text),
      el("p", { class: "hint" }, [told ? "Sent to the shopper" : "Staff only", author, when(at)].filter(Boolean).join(" · ")),
    ),
  );
  const path = `/admin/orders/${order.id}`;
  const controls = [
    control("Add a note", () => addNote(path), "The note is saved.", "small"),
    !isErased(order) && control("Send a mail again", () => resend(path), mailWaits ? "The mail waits for a mail server." : "The mail is queued.", "small"),
  ];
  return section(
    "Notes and mail",
    notes.length ? el("ul", { class: "stack" }, ...entries) : el("p", { class: "muted" }, "No notes yet."),
    controls.some(Boolean) && el("div", { class: "row" }, ...controls),
  );
}

/** @param {string} path */
function addNote(path) {
  return ask({
    title: "Add a note",
    message: "Only staff see it here. A shopper who downloads their data gets it too.",
    fields: [textarea("Note", "text", { required: true, maxlength: 1000 })],
    action: "Save the note",
    submit: (values) => sendSurely("POST", `${path}/notes`, { text: values.text("text") }),
  });
}

/** @param {string} path */
async function resend(path) {
  /** @type {List<Schemas["OrderMail"]>} */
  const { data: mails } = await read(`${path}/mails`);
  if (!mails.length) return toast("This order has no mail that can be sent again.", "error");
  /** @type {[string, string, string][]} */
  const choices = mails.map((mail) => [String(mail.event_number), mail.subject, when(mail.at)]);
  const send = postOnce(`${path}/mails`);
  return ask({
    title: "Send a mail again",
    message: `It goes to ${mails[0].recipient}.`,
    fields: [radios("Mail", "event_number", choices, choices[0][0])],
    action: "Send it",
    submit: (values) => send({ event_number: values.whole("event_number") }),
  });
}
