// Payment methods. The page goes by the properties that the API gives each, and knows only the merchant's own checkout by name.

import { words } from "./messages.js";

/** @param {PaymentMethod} way */
export const labelOf = ({ label }) => words.pay.labels[label] ?? label;

/** @param {{method: string}} way a method, or a payment */
export const isExternal = ({ method }) => method === "external";

/**
 * Whether the merchant's own checkout has taken an order's address in our place.
 * @param {Order} order
 */
export const shipsElsewhere = ({ address, payments = [] }) => !address && payments.some((payment) => payment.applied && isExternal(payment));

/**
 * The methods that can pay an order as it stands: all of them once it has an address.
 * @param {Order} order
 * @param {PaymentMethod[]} methods
 */
export const readyMethods = ({ address }, methods) => methods.filter((way) => address || !way.needs_address);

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
