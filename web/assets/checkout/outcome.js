// What became of an order, its parcel and its money.

import { el } from "../lib/dom.js";
import { count, dateTime, money } from "../lib/format.js";
import { text } from "../messages.js";
import { facts } from "../order/summary.js";
import { section } from "../ui/section.js";
import { words } from "./messages.js";
import { isExternal, labelOf, shipsElsewhere, shortTransfer } from "./methods.js";

/**
 * Where the order stands, in a sentence or two.
 * @param {Order} order
 * @param {PaymentMethod[]} methods
 */
export function outcome(order, methods) {
  const { status, address, total, currency, refunds } = order;
  if (order.confirming) return text.order.explanations.confirming;
  const short = shortTransfer(order, methods);
  if (short) return words.bank.short(money(short.amount, currency), money(total - short.amount, currency));
  if (status === "paid" && shipsElsewhere(order)) return words.paidElsewhere;
  if (status === "paid" && !address) return words.needsAddress;
  if (status === "paid" && total === 0) return words.free;
  if (status === "refunded" && total === 0) return text.order.explanations.cancelled;
  const refunding = status === "refund_due" || status === "refunded";
  const why = refunding && refunds?.some(({ reason }) => reason === "late_payment") && words.money.reasons.late_payment;
  return [why, words.outcomes[status] ?? text.order.explanations[status]].filter(Boolean).join(" ");
}

/**
 * The reasons that staff gave for what they did to the order.
 * @param {Order} order
 */
export function messagesSection({ messages = [] }) {
  const rows = messages.map((message) =>
    el("li", {}, el("p", { class: "lines", dir: "auto" }, message.text), el("p", { class: "hint" }, dateTime(message.created_at))),
  );
  return rows.length > 0 && section(words.fromTheShop, el("ul", { class: "stack" }, ...rows));
}

/** @param {Order} order */
export function shipmentSection({ shipment }) {
  if (!shipment) return null;
  const rows = facts([
    [words.shipment.shipped, dateTime(shipment.shipped_at)],
    [words.shipment.carrier, shipment.carrier],
    [words.shipment.tracking, shipment.tracking_number],
  ]);
  return section(words.shipment.title, rows);
}

/**
 * @param {Order} order
 * @param {PaymentMethod[]} methods
 */
export function moneySection(order, methods) {
  const rows = (order.payments ?? []).filter(({ status }) => status === "paid").flatMap((payment) => paymentRows(order, payment, methods));
  return rows.length > 0 && section(words.money.title, el("ul", { class: "stack" }, ...rows));
}

/**
 * A payment, and then each refund of it.
 * @param {Order} order
 * @param {Payment} payment
 * @param {PaymentMethod[]} methods
 */
function paymentRows(order, payment, methods) {
  const { paidBy, external, received, disputes, refunds, reasons, partial, returned, failed } = words.money;
  // The page knows the minor unit of the shop's currency only.
  const amount = (/** @type {number} */ units) => (payment.currency === order.currency ? money(units, order.currency) : "");
  const way = methods.find(({ method }) => method === payment.method);
  const name = isExternal(payment) ? external : way && paidBy(labelOf(way));
  const paid = row(name ?? received, amount(payment.amount), payment.paid_at, [disputes[payment.dispute ?? ""]]);
  // Hide a short transfer's pending refund: the shop drops it if the rest of the money arrives in time.
  if (payment === shortTransfer(order, methods)) return [paid];
  const refundRows = (order.refunds ?? [])
    .filter((refund) => refund.payment_id === payment.id && refund.status !== "replaced")
    .map((refund) =>
      row(refunds[refund.status] ?? refund.status, amount(-refund.amount), refund.created_at, [
        reasons[refund.reason],
        refund.amount < payment.amount && partial,
        refund.returned > 0 && returned(count(refund.returned)),
        refund.status === "failed" && failed,
      ]),
    );
  return [paid, ...refundRows];
}

/**
 * @param {string} name
 * @param {string} amount
 * @param {string | null} time
 * @param {(string | false | undefined)[]} notes
 */
function row(name, amount, time, notes) {
  const note = notes.filter(Boolean).join(" ");
  return el(
    "li",
    {},
    el("p", { class: "spread" }, name, el("strong", { class: "amount" }, amount)),
    time && el("p", { class: "hint" }, dateTime(time)),
    note && el("p", { class: "hint" }, note),
  );
}
