// An order's payments and refunds.

import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { fault } from "../kit/form.js";
import { amount, moneyInput } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { badge, inWords } from "../kit/page.js";
import { table } from "../kit/table.js";

/** @type {import("../kit/table.js").Column<Payment>[]} */
const paymentColumns = [
  ["Method", ({ method, reference }) => el("div", {}, inWords(method), el("p", { class: "hint" }, reference))],
  ["Status", ({ status, dispute }) => (dispute ? badge("disputed", `Dispute ${dispute}`) : badge(status === "open" ? "waiting" : status))],
  ["Amount", (payment) => money(payment.amount, payment.currency), "number"],
];

/**
 * @param {StaffOrder} order
 * @param {OrderControl} control
 */
export function moneySections({ payments, refunds, currency }, control) {
  /** @param {Refund} refund */
  const paymentOf = (refund) => payments.find(({ id }) => id === refund.payment_id);
  /** @param {Refund} refund */
  const sumOf = (refund) => money(refund.amount, paymentOf(refund)?.currency ?? currency);

  /** @param {StaffOrder["refunds"][number]} refund */
  function controls(refund) {
    const path = `/admin/refunds/${refund.id}`;
    const failed = refund.status === "failed";
    const byHand = failed || (refund.status === "pending" && paymentOf(refund)?.method === "bank_transfer");
    return el(
      "div",
      { class: "row" },
      failed && control("Send again", () => request("POST", `${path}/retry`), "The refund is on its way again.", "small"),
      byHand && control("Confirm", () => confirmRefund(path, sumOf(refund)), "The refund is confirmed.", "small"),
    );
  }

  /** @type {import("../kit/table.js").Column<StaffOrder["refunds"][number]>[]} */
  const refundColumns = [
    ["Reason", ({ reason }) => ({ staff: "By staff", provider: "At the provider" })[reason] ?? inWords(reason)],
    ["Status", ({ status }) => badge(status)],
    ["Amount", sumOf, "number"],
    ["Actions", controls, "actions"],
  ];
  return [
    section("Payments", payments.length ? table(paymentColumns, payments) : el("p", { class: "muted" }, "No payment was started.")),
    refunds.length > 0 && section("Refunds", table(refundColumns, refunds)),
  ];
}

/**
 * Offers a refund while there is money to return, and after that the units alone.
 * @param {StaffOrder} order
 * @param {OrderControl} control
 */
export function refundControl(order, control) {
  const payment = order.payments.find(({ applied }) => applied);
  const refunds = order.refunds.filter((refund) => refund.payment_id === payment?.id && refund.status !== "replaced");
  const left = refunds.reduce((rest, refund) => rest - refund.amount, payment?.amount ?? 0);
  const path = `/admin/orders/${order.id}/refunds`;
  if (left > 0) return control("Refund", () => refund(path, left, order.live), "The refund is recorded.", "danger");
  return order.live && order.status !== "held" && control("Restock", () => restock(path), "The units are back in stock.", "danger");
}

/**
 * @param {string} path
 * @param {number} left
 * @param {boolean} keepsUnits
 */
function refund(path, left, keepsUnits) {
  const send = postOnce(path);
  return ask({
    title: "Refund this order?",
    message: "Money paid online goes back by itself. A bank transfer is yours to send, and then to confirm here.",
    fields: [
      moneyInput("Amount", "amount", left, { hint: `Up to ${amount(left)}.` }),
      keepsUnits && checkbox("Put the units back in stock", "restock", { hint: "All of them, which ends the order." }),
    ],
    action: "Yes, refund",
    danger: true,
    async submit(values) {
      const asked = values.money("amount");
      if (asked < 1 || asked > left) throw fault("amount", `Enter from ${amount(1)} to ${amount(left)}.`);
      await send({ amount: asked, restock: values.checked("restock") });
    },
  });
}

/** @param {string} path */
function restock(path) {
  return ask({
    title: "Put the units back in stock?",
    message: "They can be sold again, and this order ends.",
    action: "Yes, restock",
    danger: true,
    submit: () => request("POST", path, { restock: true }),
  });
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
    submit: () => request("POST", `${path}/confirm`),
  });
}
