// Payment methods. The page knows none by name, and goes by the properties that the API gives each.

import { words } from "./messages.js";

/** @param {PaymentMethod} way */
export const labelOf = ({ label }) => words.pay.labels[label] ?? label;

/**
 * The transfer that the shop is waiting for, if there is one.
 * @param {Order} order
 */
export function openTransfer(order) {
  return order.payments?.find((payment) => payment.status === "open" && payment.instructions);
}

/**
 * A transfer that brought less than the total, while the rest can still follow it.
 * @param {Order} order
 * @param {PaymentMethod[]} methods
 */
export function shortTransfer({ status, total, payments = [], refunds = [] }, methods) {
  if (status !== "held") return undefined;
  return payments.find(
    ({ id, method, amount }) =>
      amount < total &&
      methods.some((way) => way.manual && way.method === method) &&
      refunds.some((refund) => refund.payment_id === id && refund.status === "pending"),
  );
}
