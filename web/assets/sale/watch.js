// Keeps sales and orders fresh: by the live stream, and by polling while that is down.

import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";
import { itemOf } from "./state.js";

/** The server's copy is up to a second old, so asking much sooner shows nothing new. */
const stockPollMs = 2000;
const orderPollMs = 5000;
const termsPollMs = 60_000;

/**
 * @param {Sale} sale
 * @param {(sale: Sale) => void} onSale
 * @param {() => void} onWithdrawn
 */
export function watchSale(sale, onSale, onWithdrawn) {
  const stream = saleStream(sale.id);
  /** @type {Map<string, Partial<Item>>} the newest stock of each variant, which a cached copy of the sale may lag behind */
  const stocks = new Map();
  // A change of stock carries neither the countries shipped to, nor the names of what the sale has gained.
  const whole = poll(
    `/sales/${sale.id}`,
    (/** @type {Sale | undefined} */ latest) => (latest && latest.items.length < stocks.size ? stockPollMs : termsPollMs),
    ({ ship_countries: countries, products, items }) => {
      sale = { ...sale, ship_countries: countries, products, items: items.map((item) => ({ ...item, ...stocks.get(item.variant_id) })) };
      onSale(sale);
    },
  );
  /** @param {Sale} changes with every item, or only those that have changed */
  function merge(changes) {
    const changed = new Map(changes.items.map((item) => [item.variant_id, item]));
    if (changes.items.some(({ variant_id: id }) => !stocks.has(id) && !itemOf(sale, id))) whole.soon();
    changed.forEach((item, id) => stocks.set(id, item));
    // An item that has not changed stays the same object, which spares its row a redraw.
    sale = { ...sale, ...changes, items: sale.items.map((item) => (changed.has(item.variant_id) ? { ...item, ...changed.get(item.variant_id) } : item)) };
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
