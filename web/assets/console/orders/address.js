// Where an order goes, and how it went.

import { el } from "../../lib/dom.js";
import { countryName } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { checkbox, countrySelect, fieldRow, input } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { details, noted } from "../kit/page.js";
import { goods, isErased, shipsElsewhere } from "./parts.js";
import { ship } from "./shipping.js";

const names = ["name", "line1", "line2", "city", "region", "postcode", "country", "email", "phone"];

/**
 * @param {FullOrder} order
 * @param {OrderControl} control
 */
export function deliverySection(order, control) {
  const { address, shipment, parcel } = order;
  const controls = [
    !isErased(order) && control(address ? "Change the address" : "Add an address", () => fixAddress(order), "The address is saved.", "small"),
    order.status === "shipped" && (address || shipsElsewhere(order)) && control("Correct the tracking", () => ship(order), "The tracking is corrected.", "small"),
  ];
  return section(
    "Delivery",
    !address && el("p", { class: "muted" }, whyNoAddress(order)),
    (address || shipment) &&
      details([
        ["Address", address && el("span", { class: "lines" }, postal(address))],
        ["Email", address?.email],
        ["Phone", address?.phone],
        ["In one parcel with", parcel && el("div", { class: "stack" }, ...parcel.map(mateLink))],
        ["Carrier", shipment?.carrier],
        ["Tracking number", shipment?.tracking_number],
      ]),
    controls.some(Boolean) && el("div", { class: "row" }, ...controls),
  );
}

/** @param {Schemas["ParcelMate"]} mate */
function mateLink(mate) {
  return noted(el("a", { href: `/admin/orders/${mate.id}` }, mate.id), [goods(mate), mate.sku, mate.status === "held" && "not paid yet"].filter(Boolean).join(" · "));
}

/** @param {FullOrder} order */
function whyNoAddress(order) {
  if (shipsElsewhere(order)) return "This order was paid at your own checkout, which has its address.";
  if (isErased(order) || order.shipment) return "The shopper has deleted their account, and their address was erased with it.";
  const unsent = order.status === "held" || order.status === "paid";
  return unsent ? "The shopper has given no address, so this order cannot be shipped yet." : "The shopper gave no address.";
}

/** @param {Address} address */
function postal({ name, line1, line2, city, region, postcode, country }) {
  return [name, line1, line2, city, region, postcode, country && countryName(country)].filter(Boolean).join("\n");
}

/** @param {FullOrder} order */
function fixAddress({ id, address, parcel = [] }) {
  /**
   * @param {string} label
   * @param {keyof Address} name
   */
  const part = (label, name) => input(label, name, { value: address?.[name] });
  return ask({
    title: "Delivery address",
    fields: [
      part("Name", "name"),
      part("Address", "line1"),
      part("Second line", "line2"),
      fieldRow(part("City", "city"), part("State or province", "region")),
      fieldRow(part("Postcode", "postcode"), countrySelect(address?.country)),
      fieldRow(part("Email", "email"), part("Phone", "phone")),
      parcel.length > 0 && checkbox("Change it for the whole parcel", "parcel", { checked: true, hint: "Otherwise this order travels alone. No fee changes." }),
    ],
    action: "Save the address",
    async submit(values) {
      const typed = Object.fromEntries(names.map((name) => [name, values.text(name)]));
      const orders = [{ id }, ...(parcel.length && values.checked("parcel") ? parcel : [])];
      for (const order of orders) await sendSurely("PUT", `/admin/orders/${order.id}/address`, typed);
    },
  });
}
