// What the pages that show orders share.

import { el } from "../../lib/dom.js";
import { stageOf } from "../../order/orders.js";
import { badge } from "../kit/page.js";

export const statuses = ["held", "paid", "shipped", "expired", "cancelled", "refund_due", "refunded"];

/** @param {Order} order */
export const goods = ({ quantity, title, variant_name: variant }) => `${quantity} × ${[title, variant].filter(Boolean).join(", ")}`;

/**
 * @param {HTMLElement} status the badge of an order or a payment
 * @param {boolean} test
 */
export const markedIfTest = (status, test) => (test ? el("div", { class: "row" }, status, badge("test")) : status);

/** @param {Order} order */
export const orderBadges = (order) => markedIfTest(badge(stageOf(order)), order.test);

/** @param {string | null} saleId null for every sale */
export function exportLink(saleId) {
  const href = `/api/v1/admin/exports/orders?format=xlsx${saleId ? `&sale_id=${saleId}` : ""}`;
  return el("a", { class: "button", href, download: "orders.xlsx" }, saleId ? "Export the sale’s orders" : "Export all orders");
}
