// Places an order with an Idempotency-Key, so that a lost answer causes neither a second order nor a missed one.

import { ApiError, read, request, withRetries } from "../lib/api.js";
import { TabStorage } from "../lib/tab-storage.js";
import { findLiveOrder } from "../order/orders.js";

const keyBytes = 16;

export class Purchase {
  #saleId;
  /**
   * The attempt whose outcome is not known. It is stored before it is sent, so
   * a reload in mid-flight repeats it under the same Idempotency-Key.
   * @type {TabStorage<Choice & {key: string}>}
   */
  #attempt;

  /**
   * @param {string} saleId
   * @param {User} user
   */
  constructor(saleId, user) {
    this.#saleId = saleId;
    this.#attempt = new TabStorage("attempt", user.id, saleId);
  }

  /**
   * Returns the shopper's order: `placed` is false if it is one they had already.
   * @param {Choice} choice
   * @param {string | undefined} pass
   * @param {() => void} onRetry
   * @returns {Promise<{order: Order, placed: boolean}>}
   */
  async place(choice, pass, onRetry) {
    let inDoubt = this.#attempt.value !== null;
    const headers = { "Idempotency-Key": this.#keyFor(choice) };
    try {
      /** @type {Order} */
      const order = await withRetries(
        () => request("POST", `/sales/${this.#saleId}/orders`, { ...choice, pass }, headers),
        (error) => {
          inDoubt ||= error.unanswered;
          onRetry();
        },
      );
      this.settle();
      return { order, placed: true };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      inDoubt ||= error.unanswered;
      const order = await this.#findOrderAfter(error, inDoubt, choice);
      return { order, placed: inDoubt && order.variant_id === choice.variant_id };
    }
  }

  /** Forgets the open attempt, now that its outcome is known. */
  settle() {
    this.#attempt.value = null;
  }

  /** @param {Order} order which settles only an attempt at its own variant */
  settleBy(order) {
    if (this.#attempt.value?.variant_id === order.variant_id) this.settle();
  }

  /**
   * Returns the shopper's order if one exists despite the error, and otherwise throws the error to show.
   * @param {ApiError} error
   * @param {boolean} inDoubt whether some attempt went unanswered
   * @param {Choice} choice
   * @returns {Promise<Order>}
   */
  async #findOrderAfter(error, inDoubt, choice) {
    const orderId = error.problem.reason !== "max_orders_reached" && error.problem.order_id;
    /** @type {Order | null} */
    let order = null;
    if (orderId) order = await read(`/orders/${orderId}`);
    else if (inDoubt && error.status !== 401) order = await findLiveOrder(this.#saleId, choice.variant_id).catch(outcomeUnknown);

    const stillInDoubt = inDoubt && !order && (error.temporary || error.status === 401);
    if (!stillInDoubt) this.settle();
    if (order) return order;
    if (error.status === 0 || error.code === "outcome_unknown") outcomeUnknown();
    throw error;
  }

  /** @param {Choice} choice */
  #keyFor(choice) {
    const open = this.#attempt.value;
    if (open?.variant_id === choice.variant_id && open.quantity === choice.quantity) return open.key;
    // crypto.randomUUID is missing from pages served over plain HTTP.
    const bytes = crypto.getRandomValues(new Uint8Array(keyBytes));
    const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.#attempt.value = { ...choice, key };
    return key;
  }
}

/** @returns {never} */
function outcomeUnknown() {
  throw new ApiError(0, { code: "outcome_unknown" });
}
