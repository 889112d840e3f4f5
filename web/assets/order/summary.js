// What an order is, in a line or in a table.

import { el } from "../lib/dom.js";
import { count, dateTime, money } from "../lib/format.js";
import { text } from "../messages.js";

/** @param {Order} order */
export function statusBadge(order) {
  return el("span", { class: "badge", "data-state": order.status }, text.order.statuses[order.status] ?? order.status);
}

/** @param {Order} order */
export function describe(order) {
  const units = `${count(order.quantity)} × ${money(order.unit_price, order.currency)}`;
  return order.variant_name ? `${order.variant_name} · ${units}` : units;
}

/** @param {Order} order */
export function receipt(order) {
  const rows = [
    [text.order.placed, dateTime(order.created_at)],
    [text.sale.variant, order.variant_name],
    [text.order.unitPrice, money(order.unit_price, order.currency)],
    [text.sale.quantity, count(order.quantity)],
    [text.order.total, money(order.total, order.currency)],
  ];
  return el(
    "dl",
    { class: "receipt" },
    ...rows.map(([name, value]) => value && el("div", { class: "spread" }, el("dt", {}, name), el("dd", {}, value))),
  );
}
