// Reading and changing the shopper's orders.

import { read, request, withRetries } from "../lib/api.js";

/**
 * Whether an order still has its units, and so stands in the way of another.
 * @param {Order} order
 */
export function isLive(order) {
  // A refunded order may keep its units, so the status serves only for the answer to a purchase, which does not say.
  return order.live ?? ["held", "paid", "shipped"].includes(order.status);
}

/**
 * Looks among the newest orders. An older one comes to light when the server
 * refuses a second and names it.
 * @param {string} saleId
 */
export async function findLiveOrder(saleId) {
  /** @type {List<Order>} */
  const orders = await read("/orders");
  return orders.data.find((order) => order.sale_id === saleId && isLive(order)) ?? null;
}

/**
 * Cancelling twice does no harm, so it is retried.
 * @param {Order} order
 * @returns {Promise<Order>}
 */
export function cancelOrder(order) {
  return withRetries(() => request("POST", `/orders/${order.id}/cancel`));
}

/**
 * An order's status, or "confirming" while its hold waits for the provider's answer.
 * @param {Order} order
 */
export const stageOf = (order) => (order.confirming ? "confirming" : order.status);
