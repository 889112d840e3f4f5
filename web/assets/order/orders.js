// Reading and changing the shopper's orders.

import { ApiError, hasCode, read, request, withRetries } from "../lib/api.js";

/**
 * Whether an order still has its units, which keeps its shopper from ordering again.
 * @param {Order} order
 */
export function isLive(order) {
  // The answer to a purchase has no `live`. Otherwise the status is not enough, as a refunded order may keep its units.
  return order.live ?? ["held", "paid", "shipped"].includes(order.status);
}

/** @param {string} saleId */
export const ordersPath = (saleId) => `/orders?sale_id=${saleId}&limit=500`;

/**
 * The shopper's orders in a sale, newest first.
 * @param {string} saleId
 */
export async function ordersIn(saleId) {
  /** @type {List<Order>} */
  const orders = await read(ordersPath(saleId));
  return orders.data;
}

/**
 * @param {string} saleId
 * @param {string} variantId
 */
export async function findLiveOrder(saleId, variantId) {
  return (await ordersIn(saleId)).find((order) => isLive(order) && order.variant_id === variantId) ?? null;
}

/**
 * How many more of a shopper's orders for a product may be cancelled or run out. The server has the last word.
 * @param {Sale} sale
 * @param {Order[]} own the shopper's orders in the sale
 * @param {string | undefined} productId
 */
export function attemptsLeft(sale, own, productId) {
  const spent = own.filter((order) => !isLive(order)).map((order) => productIn(sale, order));
  return Math.min(sale.max_attempts - spent.filter((id) => id === productId).length, sale.max_attempts * sale.max_orders - spent.length);
}

/**
 * @param {Sale} sale
 * @param {Order} order
 */
const productIn = (sale, order) => sale.items.find((item) => item.variant_id === order.variant_id)?.product_id;

/**
 * Whether cancelling an order would use up its shopper's last attempt in a sale that is still on show.
 * @param {Order} order
 * @param {Order[]} own the shopper's orders in its sale
 */
export async function isLastAttempt(order, own) {
  /** @type {Sale | null} */
  const sale = await read(`/sales/${order.sale_id}`).catch((error) => (hasCode(error, "not_found") ? null : Promise.reject(error)));
  return sale !== null && attemptsLeft(sale, own, productIn(sale, order)) <= 1;
}

/**
 * Sends a change that does no harm twice. If its answer is lost, or the order has moved on, the order is read to see what came of it.
 * Reading comes before sending again, so that a late repeat cannot undo a newer change.
 * @param {Order} order
 * @param {"cancel" | "checkout"} change
 * @param {object | undefined} body
 * @param {(latest: Order) => boolean} isDone
 * @returns {Promise<Order>}
 */
export async function changeOrder(order, change, body, isDone) {
  let inDoubt = false;
  async function send() {
    /** @type {Order | false} */
    const latest = inDoubt && (await request("GET", `/orders/${order.id}`));
    return latest && isDone(latest) ? latest : request("POST", `/orders/${order.id}/${change}`, body);
  }
  try {
    return await withRetries(send, (error) => (inDoubt ||= error.unanswered));
  } catch (error) {
    if (!(error instanceof ApiError && (inDoubt || error.unanswered || error.code === "invalid_state"))) throw error;
    /** @type {Order | null} */
    const latest = await request("GET", `/orders/${order.id}`).catch(() => null);
    if (latest && isDone(latest)) return latest;
    if (!latest && (inDoubt || error.unanswered)) throw new ApiError(0, { code: "outcome_unknown", reason: "commit_unconfirmed" });
    throw error;
  }
}

/**
 * An order's status, or "confirming" while its hold waits for the provider's answer.
 * @param {Order} order
 */
export const stageOf = (order) => (order.confirming ? "confirming" : order.status);
