// An order's address: shown, asked for, or being changed.

import { el } from "../lib/dom.js";
import { countryName } from "../lib/format.js";
import { section } from "../ui/section.js";
import { addressForm } from "./address-form.js";
import { words } from "./messages.js";

/**
 * Whether the shopper may give or change the address.
 * @param {Order} order
 */
function takesAddress(order) {
  return order.status === "held" || (order.status === "paid" && !order.address);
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
  if (takesAddress(order) && (changing || !address)) return section(title, addressForm(order, options, draft, onDone));
  if (!address) return null;
  const tooLate = ["paid", "shipped"].includes(order.status) && draft.of(order) && el("p", { class: "notice", "data-tone": "error" }, unsaved);
  return section(title, addressLines(address), takesAddress(order) && el("button", { class: "button", onclick: onChange }, change), tooLate);
}

/** @param {Address} address */
function addressLines({ name, line1, line2, city, region, postcode, country, email, phone }) {
  const place = [city, region, postcode].filter(Boolean).join(", ");
  return el(
    "div",
    {},
    el("p", { class: "lines" }, [name, line1, line2, place, countryName(country)].filter(Boolean).join("\n")),
    el("p", { class: "hint" }, [email, phone].filter(Boolean).join(" · ")),
  );
}
