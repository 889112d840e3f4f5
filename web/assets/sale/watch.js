// Keeps sales and orders fresh: by the live stream, and by polling while that is down.

import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";

/** The server's copy is up to a second old, so asking much sooner shows nothing new. */
const stockPollMs = 2000;
const orderPollMs = 5000;
/** Nobody buys from the list, so it can lag further. */
const listPollMs = 5000;
const closingPollMs = 10_000;

/**
 * @param {Sale} sale
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 */
export function watchSale(sale, onSale, onWithdrawn) {
  const stream = saleStream(sale.id);
  /** @param {Partial<Sale>} changes */
  function merge(changes) {
    sale = { ...sale, ...changes, items: sale.items.map((item, i) => ({ ...item, ...changes.items?.[i] })) };
    onSale(sale);
  }
  stream.addEventListener("stock", (event) => merge(/** @type {CustomEvent<Sale>} */ (event).detail));
  poll(`/sales/${sale.id}/stock`, stockPollMs, (/** @type {Sale} */ stock) => stream.open || merge(stock), { onGone: onWithdrawn, unless: () => stream.open });
  if (sale.mode !== "draw") return;
  // A draw's page needs closed_at, which the stock route lacks.
  poll(`/sales/${sale.id}`, closingPollMs, (/** @type {Sale} */ latest) => merge({ closed_at: latest.closed_at }), {
    unless: () => sale.state !== "ended" || Boolean(sale.closed_at),
  });
}

/**
 * @param {Order} order
 * @param {(order: Order) => void} onOrder
 * @returns {() => void} stops watching, and discards an answer in flight
 */
export function watchOrder(order, onOrder) {
  const stream = saleStream(order.sale_id);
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
