// What checkout has to offer for an order.

import { hasCode, read } from "../lib/api.js";
import { currentUser } from "../lib/session.js";

/**
 * @param {Order} order
 * @returns {Promise<Choices>}
 */
export async function readChoices(order) {
  /** @type {[User | null, {address: Address | null}, List<PaymentMethod>, string[]]} */
  const [user, { address }, methods, countries] = await Promise.all([
    currentUser(),
    read("/account/address"),
    // Once the hold is over, they serve only to name its payments, for which the shop's cached list will do.
    read(order.status === "held" ? `/orders/${order.id}/payment-methods` : "/payment-methods"),
    shippedTo(order.sale_id),
  ]);
  return { address: address ?? { email: user?.email }, methods: methods.data, countries };
}

/** @param {string} saleId */
async function shippedTo(saleId) {
  try {
    /** @type {Sale} */
    const sale = await read(`/sales/${saleId}`);
    return sale.ship_countries;
  } catch (error) {
    // An order outlives a withdrawn sale, and the server still checks its country.
    if (hasCode(error, "not_found")) return [];
    throw error;
  }
}
