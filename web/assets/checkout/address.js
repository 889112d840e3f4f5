// An order's address: shown, asked for, or being changed.

import { el } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { section } from "../ui/section.js";
import { addressLines } from "./address-fields.js";
import { addressForm } from "./address-form.js";
import { words } from "./messages.js";
import { shipsElsewhere, readyMethods } from "./methods.js";

/**
 * Whether the shopper may give or change the address.
 * @param {Order} order
 */
function takesAddress(order) {
  return order.status === "held" || (order.status === "paid" && !order.address && !shipsElsewhere(order));
}

/**
 * @typedef {object} AddressPlan
 * @property {CheckoutOptions} options
 * @property {import("./draft.js").Draft} draft
 * @property {boolean} changing whether the shopper has asked to change the address
 * @property {() => void} onChange called when they ask to
 * @property {(order?: Order) => void} onDone called when the address is saved, or the old one is kept
 */

/**
 * @param {Order} order
 * @param {AddressPlan} plan
 */
export function addressSection(order, { options, draft, changing, onChange, onDone }) {
  const { address } = order;
  const { title, change, unsaved } = words.address;
  const needed = !address && (order.status !== "held" || readyMethods(order, options.methods).length === 0);
  if (takesAddress(order) && (changing || needed)) return section(title, addressForm(order, options, draft, onDone));
  if (!address) return null;
  const tooLate = ["paid", "shipped"].includes(order.status) && draft.of(order) && el("p", { class: "notice", "data-tone": "error" }, unsaved);
  return section(title, addressLines(address), parcelNote(order), takesAddress(order) && el("button", { class: "button", onclick: onChange }, change), tooLate);
}

/** @param {Order} order */
function parcelNote({ parcel = [], joined_orders: joined, shipping_waived: waived, currency }) {
  const others = parcel.filter(({ status }) => status !== "held").map(({ id }) => id);
  const sentences = [
    others.length && words.parcel.with(others.join(", ")),
    waived && words.parcel.waived(money(waived, currency)),
    joined && words.parcel.kept(joined.join(", ")),
  ].filter(Boolean);
  return sentences.length > 0 && el("p", { class: "notice" }, sentences.join(" "));
}
