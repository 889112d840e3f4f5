// What the pages that show orders share.

import { el } from "../../lib/dom.js";

export const statuses = ["held", "paid", "shipped", "expired", "cancelled", "refund_due", "refunded"];

/** @param {Order} order */
export const goods = ({ quantity, title, variant_name: variant }) => `${quantity} × ${[title, variant].filter(Boolean).join(", ")}`;

/** @param {string | null} saleId null for every sale */
export function exportLink(saleId) {
  const href = `/api/v1/admin/exports/orders${saleId ? `?sale_id=${saleId}` : ""}`;
  return el("a", { class: "button", href, download: "orders.csv" }, saleId ? "Export the sale’s orders" : "Export all orders");
}
