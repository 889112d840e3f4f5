// Loads what the checkout form needs: a saved address, the ways to pay and the countries shipped to.

import { hasCode, read } from "../lib/api.js";

/**
 * @param {Order} order
 * @param {User} user
 * @returns {Promise<CheckoutOptions>}
 */
export async function readCheckoutOptions(order, user) {
  /** @type {[{address: Address | null}, List<PaymentMethod>, string[]]} */
  const [{ address }, methods, countries] = await Promise.all([
    read("/account/address"),
    // An order that can no longer be paid needs only the methods' labels, which the shop's cached list has.
    read(order.status === "held" ? `/orders/${order.id}/payment-methods` : "/payment-methods"),
    shippedTo(order.sale_id),
  ]);
  // The last order's email may be one that the account has since given up.
  return { address: { ...address, email: user.email ?? "" }, methods: methods.data, countries };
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
