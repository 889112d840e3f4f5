// Asking where an order goes.

import { el, whileBusy } from "../lib/dom.js";
import { changeOrder } from "../order/orders.js";
import { Notice } from "../ui/notice.js";
import { addressFields } from "./address-fields.js";
import { words } from "./messages.js";
import { review } from "./review.js";

/** @type {HTMLElement | undefined} the button of the form that was drawn last */
let newest;

/**
 * @param {Order} order
 * @param {CheckoutOptions} options
 * @param {import("./draft.js").Draft} draft
 * @param {(order?: Order) => void} onDone called with the order once it has its address, or with none if it keeps the old one
 */
export function addressForm(order, options, draft, onDone) {
  const known = draft.of(order) ?? order.address ?? options.address;
  const { node, typed, clearFaults, showFault } = addressFields(known, options.countries);
  const mayJoin = order.status === "held" && !order.payments?.length && order.total + (order.shipping_waived ?? 0) > order.subtotal;
  const button = el("button", { class: "button primary large" }, buttonLabel(order));
  const notice = new Notice();
  newest = button;

  /** @param {Order} [addressed] */
  function finish(addressed) {
    draft.clear();
    onDone(addressed);
  }

  async function submit() {
    notice.clear();
    clearFaults();
    try {
      const saved = await changeOrder(order, "checkout", typed(), ({ address }) => JSON.stringify(address) !== JSON.stringify(order.address));
      // The stream can show the address before a slow answer does, and the shopper may be changing it again by now.
      if (newest === button) finish(saved);
    } catch (error) {
      if (!showFault(error)) notice.fail(error);
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(button, submit);
  }

  return el(
    "form",
    { class: "stack", onsubmit, oninput: () => draft.keep(order, typed()) },
    mayJoin && options.joins && el("p", { class: "notice" }, words.parcel.offer(options.joins)),
    node,
    confirmsOrder(order) && review(order, options.terms),
    button,
    order.address && el("button", { type: "button", class: "link", onclick: () => finish() }, words.address.keep),
    notice.node,
  );
}

/**
 * Whether giving the address is the last step, as there is nothing to pay.
 * @param {Order} order
 */
export const confirmsOrder = ({ status, address, total }) => status === "held" && !address && total === 0;

/** @param {Order} order */
function buttonLabel(order) {
  if (confirmsOrder(order)) return words.address.placeFree;
  return order.address || order.status !== "held" ? words.address.save : words.address.toPayment;
}
