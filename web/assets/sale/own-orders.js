// The shopper's orders in a sale, kept fresh.

import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";
import { isLive, ordersPath, stageOf } from "../order/orders.js";

const pollMs = 5000;

export class OwnOrders {
  #byId;
  #polling;
  #onMove;
  /** @type {Order[]} the last answer, until it is taken in */
  #news = [];

  /**
   * @param {string} saleId
   * @param {Order[]} orders
   * @param {(order: Order, placed: boolean) => void} onMove called for a new order, and for one at a new stage
   */
  constructor(saleId, orders, onMove) {
    const stream = saleStream(saleId);
    this.#byId = new Map(orders.map((order) => [order.id, order]));
    this.#onMove = onMove;
    this.#polling = poll(ordersPath(saleId), pollMs, (/** @type {List<Order>} */ { data }) => (this.#news = data), {
      unless: () => stream.open || !this.live.some(({ status }) => status === "held"),
    });
    stream.addEventListener("order", this.refresh);
  }

  get all() {
    return [...this.#byId.values()];
  }

  get live() {
    return this.all.filter(isLive);
  }

  /** Looks for an order that was made elsewhere, or whose answer was lost. */
  refresh = () => this.#polling.soon();

  /** Takes in what the last refresh found. */
  update() {
    for (const order of this.#news.splice(0).reverse()) this.#take(order, !this.#byId.has(order.id));
  }

  /**
   * Takes the answer to a change, which outdates any list that was asked for before.
   * @param {Order} order
   * @param {boolean} placed
   */
  put(order, placed) {
    this.#news = [];
    this.refresh();
    this.#take(order, placed);
  }

  /**
   * @param {Order} order
   * @param {boolean} placed
   */
  #take(order, placed) {
    const known = this.#byId.get(order.id);
    this.#byId.set(order.id, order);
    if (!known || stageOf(known) !== stageOf(order)) this.#onMove(order, placed);
  }
}
