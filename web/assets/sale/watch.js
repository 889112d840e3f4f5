// Keeps sales and orders fresh: by the live stream, and by polling while that is down.

import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";
import { itemOf } from "./state.js";

/** The server's copy is up to a second old, so asking much sooner shows nothing new. */
const stockPollMs = 2000;
const orderPollMs = 5000;
/** Nobody buys from the list, so it can lag further. */
const listPollMs = 5000;
const termsPollMs = 60_000;

/**
 * @param {Sale} sale
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 */
export function watchSale(sale, onSale, onWithdrawn) {
  const stream = saleStream(sale.id);
  let itemCount = sale.items.length;
  // A change of stock carries neither the countries shipped to, nor the name of a variant that the sale has gained.
  const whole = poll(
    `/sales/${sale.id}`,
    (/** @type {Sale | undefined} */ latest) => (latest && latest.items.length < itemCount ? stockPollMs : termsPollMs),
    ({ ship_countries: countries, items }) => {
      sale = { ...sale, ship_countries: countries, items: items.map((item) => itemOf(sale, item.variant_id) ?? item) };
      onSale(sale);
    },
  );
  /** @param {Sale} changes */
  function merge(changes) {
    if (changes.items.length > itemCount) whole.soon();
    itemCount = changes.items.length;
    sale = { ...sale, ...changes, items: sale.items.map((item) => ({ ...item, ...itemOf(changes, item.variant_id) })) };
    onSale(sale);
  }
  stream.addEventListener("stock", (event) => merge(/** @type {CustomEvent<Sale>} */ (event).detail));
  poll(`/sales/${sale.id}/stock`, stockPollMs, (/** @type {Sale} */ stock) => stream.open || merge(stock), { onGone: onWithdrawn, unless: () => stream.open });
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
