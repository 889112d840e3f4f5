// An order's payments, refunds and disputes.

import { el } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { common, stateName } from "../kit/messages.js";
import { isExternal, isManual, methodLabel, runsByItself } from "../kit/methods.js";
import { sendSurely } from "../kit/once.js";
import { badge, noted } from "../kit/page.js";
import { table } from "../kit/table.js";
import { when } from "../kit/time.js";
import { recordRefund } from "./external.js";
import { words } from "./messages.js";
import { markedIfTest } from "./parts.js";

/** @param {string} reason */
export const refundReason = (reason) => words.refundReasons[reason] ?? reason;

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
    [words.money.method, ({ method, reference }) => noted(methodLabel(method), reference)],
    [common.status, (payment) => markedIfTest(paymentBadge(payment, order), payment.test)],
    [words.labels.amount, (payment) => money(payment.amount, payment.currency), "number"],
  ];
  /** @type {import("../kit/table.js").Column<Refund>[]} */
  const refundColumns = [
    [words.money.reason, ({ reason, returned }) => noted(refundReason(reason), returned > 0 && words.money.returned(count(returned)))],
    [common.status, ({ id, status }) => noted(badge(status), order.refund_errors?.[id])],
    [words.labels.amount, sumOf, "number"],
    [common.actions, (refund) => el("div", { class: "row" }, ...refundControls(refund, paymentOf(refund)?.method, sumOf(refund), control)), "actions"],
  ];
  /** @type {import("../kit/table.js").Column<Dispute>[]} */
  const disputeColumns = [
    [words.money.dispute, ({ reference, changed_at: at }) => noted(reference || words.money.unnamed, at && when(at))],
    [common.status, ({ status }) => badge(`dispute_${status}`, stateName(status))],
    [words.labels.amount, sumOf, "number"],
  ];
  const check = payments.some(({ method }) => runsByItself(method)) && checkControl(order.id, control);
  return [
    section(
      words.money.payments,
      payments.length ? table(paymentColumns, payments) : el("p", { class: "muted" }, words.money.noPayments),
      check && el("div", { class: "row" }, check),
    ),
    disputes.length > 0 && section(words.money.disputes, table(disputeColumns, disputes)),
    refunds.length > 0 && section(words.money.refunds, table(refundColumns, refunds)),
  ];
}

/**
 * @param {Payment} payment
 * @param {FullOrder} order
 */
function paymentBadge({ id, status, dispute, amount }, { total, refunds }) {
  if (dispute) return badge(`dispute_${dispute}`);
  const wrong = refunds.some((refund) => refund.payment_id === id && refund.reason === "wrong_amount");
  if (wrong && amount < total) return badge("waiting", words.money.short);
  return badge(status === "open" ? "waiting" : status);
}

/**
 * @param {string} orderId
 * @param {OrderControl} control
 */
export function checkControl(orderId, control) {
  const check = () => sendSurely("POST", `/admin/orders/${orderId}/payment-checks`).then(() => true);
  return control(words.money.check, check, words.money.checking, "small");
}

/**
 * @param {{id: string, status: string, order_id: string, amount?: number}} refund
 * @param {string | undefined} method of its payment
 * @param {string} sum
 * @param {OrderControl} control
 */
export function refundControls(refund, method, sum, control) {
  const { id, status } = refund;
  if (isExternal(method)) return [status === "pending" && control(common.confirm, () => recordRefund(refund, sum), words.money.confirmed, "small")];
  const path = `/admin/refunds/${id}`;
  const failed = status === "failed";
  const byHand = failed || (status === "pending" && isManual(method));
  return [
    failed && control(words.money.retry, () => sendSurely("POST", `${path}/retry`, undefined, "invalid_state").then(() => true), words.money.retried, "small"),
    byHand && control(common.confirm, () => confirmRefund(path, sum), words.money.confirmed, "small"),
  ];
}

/**
 * @param {string} path
 * @param {string} sum
 */
function confirmRefund(path, sum) {
  return ask({
    title: words.money.sentTitle,
    message: words.money.sent(sum),
    action: words.money.confirmSent,
    submit: () => sendSurely("POST", `${path}/confirm`, undefined, "invalid_state"),
  });
}
