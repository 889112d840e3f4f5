// Where an order goes, and how it went.

import { addressFields } from "../../checkout/address-fields.js";
import { postalLines } from "../../checkout/address-format.js";
import { el } from "../../lib/dom.js";
import { loadWords } from "../../lib/language.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { WentBack } from "../kit/form.js";
import { sendSurely } from "../kit/once.js";
import { details, noted } from "../kit/page.js";
import { goods, isErased, shipsElsewhere } from "./parts.js";
import { ship } from "./shipping.js";

/** @type {typeof import("../../words/en/console-address.js").default} */
const words = await loadWords("console-address");

/**
 * @param {FullOrder} order
 * @param {OrderControl} control
 */
export function deliverySection(order, control) {
  const { address, shipment, parcel } = order;
  const controls = [
    !isErased(order) && control(address ? words.change : words.add, () => fixAddress(order), words.saved, "small"),
    order.status === "shipped" && (address || shipsElsewhere(order)) && control(words.correctTracking, () => ship(order), words.trackingCorrected, "small"),
  ];
  return section(
    words.title,
    !address && el("p", { class: "muted" }, whyNoAddress(order)),
    (address || shipment) &&
      details([
        [words.address, address && postalLines(address)],
        [words.email, address?.email],
        [words.phone, address?.phone],
        [words.parcel, parcel && el("div", { class: "stack" }, ...parcel.map(mateLink))],
        [words.carrier, shipment?.carrier],
        [words.tracking, shipment?.tracking_number],
      ]),
    controls.some(Boolean) && el("div", { class: "row" }, ...controls),
  );
}

/** @param {Schemas["ParcelMate"]} mate */
function mateLink(mate) {
  return noted(el("a", { href: `/admin/orders/${mate.id}` }, mate.id), [goods(mate), mate.sku, mate.status === "held" && words.unpaid].filter(Boolean).join(" · "));
}

/** @param {FullOrder} order */
function whyNoAddress(order) {
  if (shipsElsewhere(order)) return words.elsewhere;
  if (isErased(order) || order.shipment) return words.erased;
  const unsent = order.status === "held" || order.status === "paid";
  return unsent ? words.notYet : words.none;
}

/** @param {FullOrder} order */
async function fixAddress({ id, address, email, parcel = [] }) {
  const { node, ready, typed, clearFaults, showFault } = addressFields(address ?? { email }, [], "delivery-");
  node.className = "fields roomy";
  await ready; // The dialog would take a later change of its fields for unsaved input.
  return ask({
    title: words.formTitle,
    fields: [node, parcel.length > 0 && checkbox(words.wholeParcel, "parcel", { checked: true, hint: words.wholeParcelHint })],
    action: words.save,
    async submit(values) {
      clearFaults();
      const [changed, orders] = [typed(), [{ id }, ...(parcel.length && values.checked("parcel") ? parcel : [])]];
      try {
        for (const order of orders) await sendSurely("PUT", `/admin/orders/${order.id}/address`, changed);
      } catch (error) {
        throw showFault(error) ? new WentBack() : error;
      }
    },
  });
}
