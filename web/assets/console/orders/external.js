// Recording by hand what has happened at the merchant's own checkout, when it has not told the shop itself.

import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { amount } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";

/** @param {FullOrder} order */
export function confirmCheckout({ id, total, status }) {
  const late = status === "held" ? "" : " The hold has ended, so this works only if its units are still free.";
  return ask({
    title: "Was it paid at your checkout?",
    message: `This records a payment of ${amount(total)} there, and the shop sends no receipt. Only a refund undoes it.${late}`,
    fields: [input("Reference", "reference", { required: true, hint: "The id that your checkout would send for it, such as its order number." })],
    action: "Yes, it was paid",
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
    title: "Was it refunded at your checkout?",
    message: `This records that ${sum} went back there. The shop moves no money.`,
    fields: [input("Reference", "reference", { required: true, hint: "Your checkout’s id for the refund." })],
    action: "Yes, it was refunded",
    submit: (values) => sendSurely("POST", `/admin/orders/${refund.order_id}/refunds`, { reference: values.text("reference"), amount: refund.amount }),
  });
}
