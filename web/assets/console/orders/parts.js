// What the pages that show orders share.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { stageOf } from "../../order/orders.js";
import { textarea } from "../kit/fields.js";
import { isExternal } from "../kit/methods.js";
import { badge } from "../kit/page.js";
import { words } from "./messages.js";

export const statuses = ["held", "paid", "shipped", "expired", "cancelled", "refund_due", "refunded"];

/** @param {Pick<Order, "quantity" | "title" | "variant_name">} order */
export const goods = ({ quantity, title, variant_name: variant }) => `${quantity} × ${[title, variant].filter(Boolean).join(", ")}`;

/**
 * The other orders that go, or went, in the same parcel. One that is not paid yet is left out.
 * @param {Order} order
 */
export const matesOf = ({ parcel = [], status }) => parcel.filter((mate) => mate.status === status);

/**
 * @param {HTMLElement} status the badge of an order or a payment
 * @param {boolean} test
 */
export const markedIfTest = (status, test) => (test ? el("div", { class: "row" }, status, badge("test")) : status);

/**
 * Whether the merchant's own checkout has taken an order's address in the shop's place.
 * @param {FullOrder} order
 */
export const shipsElsewhere = ({ address, payments }) => !address && payments.some(({ applied, method }) => applied && isExternal(method));

/**
 * The payment that bought an order, and how much of it the shop still has, and how much of that is not a fee that joined orders rely on.
 * @param {FullOrder} order
 */
export function refundable(order) {
  const payment = order.payments.find(({ applied }) => applied);
  const takenBack = [...order.refunds.filter(({ status }) => status !== "replaced"), ...order.disputes.filter(({ status }) => status === "lost")];
  const left = takenBack.filter((part) => part.payment_id === payment?.id).reduce((rest, part) => rest - part.amount, payment?.amount ?? 0);
  return { payment, left: Math.max(0, left), usual: Math.max(0, left - (order.joined_orders ? order.shipping : 0)) };
}

/**
 * Whether all the units are back while the shop keeps more than the shipping.
 * @param {FullOrder} order
 */
export const isOwedForReturn = (order) => !order.live && refundable(order).left > order.shipping;

/**
 * Marks a refund that is still owed on an order whose status does not show it.
 * @param {FullOrder} order
 */
function refundBadge(order) {
  const { status, refunds } = order;
  if (refunds.some((refund) => refund.status === "failed")) return badge("failed", words.parts.refundFailed);
  if (isOwedForReturn(order)) return badge("pending", words.parts.owedForReturn);
  return status !== "refund_due" && refunds.some((refund) => refund.status === "pending") && badge("pending", words.parts.refundOwed);
}

/** @param {Order} order */
function parcelBadge(order) {
  const mates = matesOf(order);
  const first = mates.length > 0 && [order, mates[0]].sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))[0];
  return first && badge("none", words.parts.parcel(first.id, count(mates.length + 1)));
}

/** @param {FullOrder} order */
export const orderBadges = (order) => el("div", { class: "row" }, badge(stageOf(order)), refundBadge(order), parcelBadge(order), order.test && badge("test"));

/**
 * Only test shoppers and deleted accounts have neither an email nor an id at the merchant's own site.
 * @param {Order} order
 */
export const isErased = (order) => !order.email && !order.subject && !order.test;

/** @param {Order} order */
export const shopperOf = (order) => order.email || (isErased(order) ? words.parts.erased : (order.address?.name ?? order.subject ?? words.parts.noEmail));

export const reasonField = () =>
  textarea(words.parts.reason, "reason", { rows: 2, maxlength: 1000, hint: words.parts.reasonHint });

/** @param {URLSearchParams} filters */
export const exportPath = (filters) => `/api/v1/admin/exports/orders?${new URLSearchParams([...filters, ["format", "xlsx"]])}`;

/** @param {string} saleId */
export function exportLink(saleId) {
  return el("a", { class: "button", href: exportPath(new URLSearchParams({ sale_id: saleId })), download: "orders.xlsx" }, words.parts.exportSale);
}
