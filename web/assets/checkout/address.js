// An order's address: shown, asked for, or being changed.

import { el, fill, find } from "../lib/dom.js";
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
 * @param {Order} order
 * @param {CheckoutOptions} options
 * @param {(order: Order) => void} onSaved
 */
export function addressSection(order, options, onSaved) {
  const { address } = order;
  if (!address) return takesAddress(order) && section(words.address.title, addressForm(order, options, onSaved));
  const change = takesAddress(order) && el("button", { class: "button", onclick: edit }, words.address.change);
  const shown = [addressLines(address), change];
  const body = el("div", { class: "stack" }, ...shown);

  function edit() {
    const form = addressForm(order, options, (saved) => {
      fill(body, ...shown);
      if (saved === order) find(body, "button").focus();
      else onSaved(saved);
    });
    fill(body, form);
    find(form, "input").focus();
  }

  return section(words.address.title, body);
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
