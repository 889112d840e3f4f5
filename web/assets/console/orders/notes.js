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
import { words } from "./messages.js";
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
      el("p", { class: "hint" }, [told ? words.notes.told : words.notes.staffOnly, author, when(at)].filter(Boolean).join(" · ")),
    ),
  );
  const path = `/admin/orders/${order.id}`;
  const controls = [
    control(words.notes.add, () => addNote(path), words.notes.saved, "small"),
    !isErased(order) && control(words.notes.resend, () => resend(path), mailWaits ? words.notes.mailWaits : words.notes.queued, "small"),
  ];
  return section(
    words.notes.title,
    notes.length ? el("ul", { class: "stack" }, ...entries) : el("p", { class: "muted" }, words.notes.none),
    controls.some(Boolean) && el("div", { class: "row" }, ...controls),
  );
}

/** @param {string} path */
function addNote(path) {
  return ask({
    title: words.notes.add,
    message: words.notes.addMessage,
    fields: [textarea(words.notes.note, "text", { required: true, maxlength: 1000 })],
    action: words.notes.save,
    submit: (values) => sendSurely("POST", `${path}/notes`, { text: values.text("text") }),
  });
}

/** @param {string} path */
async function resend(path) {
  /** @type {List<Schemas["OrderMail"]>} */
  const { data: mails } = await read(`${path}/mails`);
  if (!mails.length) return toast(words.notes.noMails, "error");
  /** @type {[string, string, string][]} */
  const choices = mails.map((mail) => [String(mail.event_number), mail.subject, when(mail.at)]);
  const send = postOnce(`${path}/mails`);
  return ask({
    title: words.notes.resend,
    message: words.notes.recipient(mails[0].recipient),
    fields: [radios(words.notes.mail, "event_number", choices, choices[0][0])],
    action: words.notes.send,
    submit: (values) => send({ event_number: values.whole("event_number") }),
  });
}
