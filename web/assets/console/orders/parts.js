// What the pages that show orders share.

import { el } from "../../lib/dom.js";
import { stageOf } from "../../order/orders.js";
import { textarea } from "../kit/fields.js";
import { badge } from "../kit/page.js";

export const statuses = ["held", "paid", "shipped", "expired", "cancelled", "refund_due", "refunded"];

/** @param {Order} order */
export const goods = ({ quantity, title, variant_name: variant }) => `${quantity} × ${[title, variant].filter(Boolean).join(", ")}`;

/**
 * @param {HTMLElement} status the badge of an order or a payment
 * @param {boolean} test
 */
export const markedIfTest = (status, test) => (test ? el("div", { class: "row" }, status, badge("test")) : status);

/**
 * Marks a refund that is still owed on an order whose status does not show it.
 * @param {Order} order
 */
function refundBadge({ status, refunds = [] }) {
  if (refunds.some((refund) => refund.status === "failed")) return badge("failed", "Refund failed");
  return status !== "refund_due" && refunds.some((refund) => refund.status === "pending") && badge("pending", "Refund owed");
}

/** @param {Order} order */
export const orderBadges = (order) => el("div", { class: "row" }, badge(stageOf(order)), refundBadge(order), order.test && badge("test"));

/**
 * Only test shoppers and deleted accounts have no email.
 * @param {Order} order
 */
export const isErased = (order) => !order.email && !order.test;

/** @param {Order} order */
export const shopperOf = (order) => order.email || (isErased(order) ? "Deleted account" : (order.address?.name ?? "No email"));

export const reasonField = () =>
  textarea("Reason for the shopper", "reason", { rows: 2, maxlength: 1000, hint: "Optional. It goes in their mail, and on their order’s page." });

/** @param {URLSearchParams} filters */
export const exportPath = (filters) => `/api/v1/admin/exports/orders?${new URLSearchParams([...filters, ["format", "xlsx"]])}`;

/** @param {string} saleId */
export function exportLink(saleId) {
  return el("a", { class: "button", href: exportPath(new URLSearchParams({ sale_id: saleId })), download: "orders.xlsx" }, "Export the sale’s orders");
}
