// An order's payments, refunds and disputes.

import { el } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { isExternal, isManual, methodLabel, runsByItself } from "../kit/methods.js";
import { sendSurely } from "../kit/once.js";
import { badge, inWords, noted } from "../kit/page.js";
import { table } from "../kit/table.js";
import { when } from "../kit/time.js";
import { recordRefund } from "./external.js";
import { markedIfTest } from "./parts.js";

/** @type {Record<string, string | undefined>} */
const reasons = { staff: "By staff", provider: "At the provider", duplicate_payment: "Paid too much" };

/** @param {string} reason */
export const refundReason = (reason) => reasons[reason] ?? inWords(reason);

/**
 * @param {FullOrder} order
 * @param {OrderControl} control
 */
export function moneySections(order, control) {
  const { payments, refunds, disputes } = order;
  /** @param {Refund | Dispute} part */
  const paymentOf = (part) => payments.find(({ id }) => id === part.payment_id);
  /** @param {Refund | Dispute} part */
  const sumOf = (part) => money(part.amount, paymentOf(part)?.currency ?? order.currency);

  /** @type {import("../kit/table.js").Column<Payment>[]} */
  const paymentColumns = [
    ["Method", ({ method, reference }) => noted(methodLabel(method), reference)],
    ["Status", (payment) => markedIfTest(paymentBadge(payment, order), payment.test)],
    ["Amount", (payment) => money(payment.amount, payment.currency), "number"],
  ];
  /** @type {import("../kit/table.js").Column<Refund>[]} */
  const refundColumns = [
    ["Reason", ({ reason, returned }) => noted(refundReason(reason), returned > 0 && `Units returned: ${returned}`)],
    ["Status", ({ id, status }) => noted(badge(status), order.refund_errors?.[id])],
    ["Amount", sumOf, "number"],
    ["Actions", (refund) => el("div", { class: "row" }, ...refundControls(refund, paymentOf(refund)?.method, sumOf(refund), control)), "actions"],
  ];
  /** @type {import("../kit/table.js").Column<Dispute>[]} */
  const disputeColumns = [
    ["Dispute", ({ reference, changed_at: at }) => noted(reference || "Not yet named", at && when(at))],
    ["Status", ({ status }) => badge(`dispute_${status}`, inWords(status))],
    ["Amount", sumOf, "number"],
  ];
  const check = payments.some(({ method }) => runsByItself(method)) && checkControl(order.id, control);
  return [
    section(
      "Payments",
      payments.length ? table(paymentColumns, payments) : el("p", { class: "muted" }, "No payment was started."),
      check && el("div", { class: "row" }, check),
    ),
    disputes.length > 0 && section("Disputes", table(disputeColumns, disputes)),
    refunds.length > 0 && section("Refunds", table(refundColumns, refunds)),
  ];
}

/**
 * @param {Payment} payment
 * @param {FullOrder} order
 */
function paymentBadge({ id, status, dispute, amount }, { total, refunds }) {
  if (dispute) return badge(`dispute_${dispute}`);
  const wrong = refunds.some((refund) => refund.payment_id === id && refund.reason === "wrong_amount");
  if (wrong && amount < total) return badge("waiting", "Short");
  return badge(status === "open" ? "waiting" : status);
}

/**
 * @param {string} orderId
 * @param {OrderControl} control
 */
export function checkControl(orderId, control) {
  const check = () => sendSurely("POST", `/admin/orders/${orderId}/payment-checks`).then(() => true);
  return control("Check again", check, "The provider will be asked now.", "small");
}

/**
 * @param {{id: string, status: string, order_id: string, amount?: number}} refund
 * @param {string | undefined} method of its payment
 * @param {string} sum
 * @param {OrderControl} control
 */
export function refundControls(refund, method, sum, control) {
  const { id, status } = refund;
  if (isExternal(method)) return [status === "pending" && control("Confirm", () => recordRefund(refund, sum), "The refund is confirmed.", "small")];
  const path = `/admin/refunds/${id}`;
  const failed = status === "failed";
  const byHand = failed || (status === "pending" && isManual(method));
  return [
    failed && control("Send again", () => sendSurely("POST", `${path}/retry`, undefined, "invalid_state").then(() => true), "The refund is on its way again.", "small"),
    byHand && control("Confirm", () => confirmRefund(path, sum), "The refund is confirmed.", "small"),
  ];
}

/**
 * @param {string} path
 * @param {string} sum
 */
function confirmRefund(path, sum) {
  return ask({
    title: "Have you sent the money?",
    message: `This records that you paid ${sum} back yourself. The shop moves no money.`,
    action: "Yes, I have sent it",
    submit: () => sendSurely("POST", `${path}/confirm`, undefined, "invalid_state"),
  });
}
