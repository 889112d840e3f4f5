// A sale that costs money and has no way to pay is usually a slip, so the console asks before it publishes one.

import { el } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { WentBack } from "../kit/form.js";
import { words } from "./messages.js";

/** @param {{items: {price: number}[], shipping_fee: number, payment_methods: unknown[]}} sale stored, or as it stands in a form */
export function isUnpayable({ items, shipping_fee: fee, payment_methods: methods }) {
  return !methods.length && (fee > 0 || items.some(({ price }) => price > 0));
}

/** Its link opens a new tab, which keeps what was typed in this one. */
export function unpayableNotice() {
  const link = el("a", { class: "link", href: "/admin/setup", target: "_blank" }, words.unpayable.setUp);
  return el("p", { class: "notice" }, words.unpayable.warning, " ", link);
}

/**
 * Throws if the person goes back.
 * @param {boolean} [editing] whether the sale is published already
 */
export async function confirmUnpayable(editing) {
  const answered = await ask({
    title: editing ? words.unpayable.editTitle : words.unpayable.title,
    fields: [unpayableNotice()],
    action: editing ? words.unpayable.save : words.unpayable.publish,
    submit: async () => undefined,
  });
  if (!answered) throw new WentBack();
}
