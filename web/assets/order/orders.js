// Reading and changing the shopper's orders.

import { read, request, withRetries } from "../lib/api.js";

/**
 * Whether an order still has its units, which keeps its shopper from ordering again.
 * @param {Order} order
 */
export function isLive(order) {
  // The answer to a purchase has no `live`. Otherwise the status is not enough, as a refunded order may keep its units.
  return order.live ?? ["held", "paid", "shipped"].includes(order.status);
}

/**
 * Looks among the newest orders. An older one is found when a purchase is
 * refused with already_ordered, which gives its id.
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
