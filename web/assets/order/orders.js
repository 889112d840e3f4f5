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

/**
 * The shopper's orders in a sale, newest first.
 * @param {string} saleId
 */
export async function ordersIn(saleId) {
  /** @type {List<Order>} */
  const orders = await read(`/orders?sale_id=${saleId}`);
  return orders.data;
}

/** @param {string} saleId */
export async function findLiveOrder(saleId) {
  return (await ordersIn(saleId)).find(isLive) ?? null;
}

/**
 * Whether cancelling an order would use up its shopper's last attempt in a sale that is still on show.
 * @param {string} saleId
 * @param {Order[]} own the shopper's orders in that sale
 */
export async function isLastAttempt(saleId, own) {
  /** @type {Sale | null} */
  const sale = await read(`/sales/${saleId}`).catch((error) => (hasCode(error, "not_found") ? null : Promise.reject(error)));
  return sale !== null && own.length >= sale.max_attempts;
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
