// What an order is, in a line or in a table.

import { el } from "../lib/dom.js";
import { count, dateTime, money } from "../lib/format.js";
import { text } from "../messages.js";
import { badge } from "../ui/parts.js";
import { stageOf } from "./orders.js";

/** @param {Order} order */
export function statusBadge(order) {
  const state = stageOf(order);
  const status = text.order.statuses[state] ?? state;
  return badge(state, order.test ? `${text.order.test} · ${status}` : status);
}

/** @param {Order} order */
export function describe(order) {
  const units = `${count(order.quantity)} × ${money(order.unit_price, order.currency)}`;
  return order.variant_name ? [el("span", {}, order.variant_name), ` · ${units}`] : [units];
}

/**
 * @param {Order} order
 * @param {boolean} [shipsElsewhere] whether the merchant's own checkout settles the delivery, which then may not be free
 */
export function receipt(order, shipsElsewhere) {
  return facts([
    [text.order.placed, dateTime(order.created_at)],
    [text.sale.variant, order.variant_name],
    [text.order.unitPrice, money(order.unit_price, order.currency)],
    [text.sale.quantity, count(order.quantity)],
    [text.order.returned, order.returned ? count(order.returned) : ""],
    ...amounts(order, shipsElsewhere),
  ]);
}

/**
 * The rows that add up to an order's total.
 * @param {Order} order
 * @param {boolean} [shipsElsewhere] as for a receipt
 * @returns {[string, string][]}
 */
export function amounts(order, shipsElsewhere) {
  const noFee = shipsElsewhere ? "" : text.order.free;
  // The answer to a purchase does not name the shipping.
  const shipping = order.shipping ?? order.total - order.subtotal;
  return [
    [text.order.subtotal, money(order.subtotal, order.currency)],
    [text.order.shipping, shipping > 0 ? money(shipping, order.currency) : noFee],
    [text.order.total, money(order.total, order.currency)],
  ];
}

/**
 * Names beside their values, the last of which stands out. A row with no value is left out.
 * @param {[string, string | undefined][]} rows
 */
export function facts(rows) {
  return el(
    "dl",
    { class: "receipt" },
    ...rows.map(([name, value]) => value && el("div", { class: "spread" }, el("dt", {}, name), el("dd", {}, value))),
  );
}
