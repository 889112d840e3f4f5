// A sale's stock, item by item.

import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { amount } from "../kit/money.js";
import { table } from "../kit/table.js";

/**
 * @param {Sale} sale
 * @param {Item} item
 */
export const itemName = (sale, item) => item.name || item.sku || sale.product.title;

/** @param {Sale} sale */
export function itemTable(sale) {
  /** @type {import("../kit/table.js").Column<Item>[]} */
  const columns = [
    ["Item", (item) => itemName(sale, item)],
    ["Price", (item) => amount(item.price), "number"],
    ["Allotted", (item) => count(item.allotted), "number"],
    ["Ordered", (item) => count(item.allotted - item.stock - item.given_back), "number"],
    ["Left", (item) => count(item.stock), "number"],
  ];
  if (sale.closed_at) columns.push(["Given back", (item) => count(item.given_back), "number"]);
  if (sale.waitlist || waitlisted(sale) > 0) columns.push(["On the waitlist", (item) => count(item.waiting ?? 0), "number"]);
  return table(columns, sale.items);
}
