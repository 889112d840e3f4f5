// Keeps sales and orders fresh: by the live stream, and by polling while that is down.

import { live } from "../lib/live.js";
import { poll } from "../lib/poll.js";

/** The server's copy is up to a second old, so asking much sooner shows nothing new. */
const stockPollMs = 2000;
const orderPollMs = 5000;
/** Nobody buys from the list, so it can lag further. */
const listPollMs = 5000;

/**
 * @param {Sale} sale
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 */
export function watchSale(sale, onSale, onWithdrawn) {
  const stream = live(sale.id);
  /** @param {Sale} stock */
  const merge = (stock) => onSale({ ...sale, ...stock, items: sale.items.map((item, i) => ({ ...item, ...stock.items[i] })) });
  stream.addEventListener("stock", (event) => merge(/** @type {CustomEvent<Sale>} */ (event).detail));
  poll(`/sales/${sale.id}/stock`, stockPollMs, (/** @type {Sale} */ stock) => stream.open || merge(stock), { onGone: onWithdrawn, unless: () => stream.open });
}

/**
 * @param {Order} order
 * @param {(order: Order) => void} onOrder
 * @returns {() => void} stops, and drops a reading that is on its way
 */
export function watchOrder(order, onOrder) {
  const stream = live(order.sale_id);
  const { soon, stop } = poll(`/orders/${order.id}`, orderPollMs, onOrder, { unless: () => stream.open });
  stream.addEventListener("order", soon);
  // An event may have come since the order was read.
  soon();
  return () => {
    stream.removeEventListener("order", soon);
    stop();
  };
}

/** @param {(sales: Sale[]) => void} onSales */
export function watchSales(onSales) {
  poll("/sales", listPollMs, (/** @type {List<Sale>} */ list) => onSales(list.data));
}
