// Keeps sales fresh. No other module knows that this is done by polling.

import { poll } from "../lib/poll.js";

/** The server's copy is up to a second old, so asking much faster shows nothing new. */
const salePollMs = 2000;
/** Nobody buys from the list, so it can lag further. */
const listPollMs = 5000;

/**
 * @param {string} id
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 */
export function watchSale(id, onSale, onWithdrawn) {
  poll(`/sales/${id}`, salePollMs, onSale, onWithdrawn);
}

/** @param {(sales: Sale[]) => void} onSales */
export function watchSales(onSales) {
  poll("/sales", listPollMs, (/** @type {List<Sale>} */ list) => onSales(list.data));
}
