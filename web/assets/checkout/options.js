// Loads what the checkout form needs: a saved address, the ways to pay, the countries shipped to and the terms.

import { hasCode, read } from "../lib/api.js";

/**
 * @param {Order} order
 * @param {User} user
 * @returns {Promise<CheckoutOptions>}
 */
export async function readCheckoutOptions(order, user) {
  /** @type {[Schemas["KnownAddress"], PaymentMethod[], string[], ShopSettings]} */
  const [{ address, joins }, methods, countries, shop] = await Promise.all([
    read(`/account/address?sale_id=${order.sale_id}`),
    readMethods(order),
    shippedTo(order.sale_id),
    read("/shop"),
  ]);
  const terms = shop.pages.filter((page) => page.at_checkout);
  // The last order's email may be one that the account has since given up.
  return { address: { ...address, email: user.email ?? "" }, joins, methods, countries, terms, contact: shop.contact_email };
}

/**
 * The ways to pay an order's present total. One that can no longer be paid needs only their labels, which the shop's cached list has.
 * @param {Order} order
 * @returns {Promise<PaymentMethod[]>}
 */
export async function readMethods(order) {
  return (await read(order.status === "held" ? `/orders/${order.id}/payment-methods` : "/payment-methods")).data;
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
