// Recording by hand what has happened at the merchant's own checkout, when it has not told the shop itself.

import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";
import { words } from "./messages.js";

/** @param {FullOrder} order */
export function confirmCheckout({ id, total, status }) {
  const late = status !== "held" && words.external.late;
  return ask({
    title: words.external.paidTitle,
    message: common.sentences(words.external.paid(amount(total)), late),
    fields: [input(words.labels.reference, "reference", { required: true, hint: words.external.paymentHint })],
    action: words.external.confirmPaid,
    submit: (values) => sendSurely("POST", `/admin/orders/${id}/confirm`, { reference: values.text("reference") }),
  });
}

/**
 * Settles a refund that the shop owes.
 * @param {{order_id: string, amount?: number}} refund
 * @param {string} sum
 */
export function recordRefund(refund, sum) {
  return ask({
    title: words.external.refundedTitle,
    message: words.external.refunded(sum),
    fields: [input(words.labels.reference, "reference", { required: true, hint: words.external.refundHint })],
    action: words.external.confirmRefunded,
    submit: (values) => sendSurely("POST", `/admin/orders/${refund.order_id}/refunds`, { reference: values.text("reference"), amount: refund.amount }),
  });
}
