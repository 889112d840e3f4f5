// Keeps sales fresh. No other module knows that this is done by polling.

import { poll } from "../lib/poll.js";

/** The server's copy is up to a second old, so asking sooner shows nothing new. */
const copyAgeMs = 1000;
const salePollMs = 2 * copyAgeMs;
/** Nobody buys from the list, so it can lag further. */
const listPollMs = 5000;

/**
 * @param {string} id
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 * @returns {() => void} brings the next reading forward to the first that is sure to show a change made just now
 */
export function watchSale(id, onSale, onWithdrawn) {
  const start = (/** @type {number} */ firstMs) => poll(`/sales/${id}`, salePollMs, onSale, onWithdrawn, firstMs);
  let stop = start(salePollMs);
  return () => {
    stop();
    stop = start(copyAgeMs);
  };
}

/** @param {(sales: Sale[]) => void} onSales */
export function watchSales(onSales) {
  poll("/sales", listPollMs, (/** @type {List<Sale>} */ list) => onSales(list.data));
}
