// An address that is typed but not saved. It outlasts a reload, a sign-in and a hold that runs out.

import { TabStorage } from "../lib/tab-storage.js";

/**
 * Names the order and the saved address that something is typed over.
 * @param {Order} order
 */
const baseOf = (order) => JSON.stringify([order.id, order.address]);

export class Draft {
  /** @type {TabStorage<{base: string, typed: Partial<Address>}>} */
  #kept;

  /** @param {User} user whose email is in the key, so that a draft never brings a former one back */
  constructor(user) {
    this.#kept = new TabStorage("address", user.id, user.email ?? "");
  }

  /**
   * What is unsaved for an order. One without an address also takes what was typed for an earlier order.
   * @param {Order} order
   */
  of(order) {
    const kept = this.#kept.value;
    return kept && (!order.address || kept.base === baseOf(order)) ? kept.typed : null;
  }

  /**
   * @param {Order} order
   * @param {Partial<Address>} typed
   */
  keep(order, typed) {
    this.#kept.value = { base: baseOf(order), typed };
  }

  clear() {
    this.#kept.value = null;
  }
}
