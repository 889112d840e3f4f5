// The shopper's pass for one sale, which gathers the gates that they have met.

import { request } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { Memory } from "../lib/memory.js";
import { stateOf } from "./state.js";

/** A pass this close to its end might not outlast the purchase's retries. */
const marginMs = 15_000;

export class Passes {
  #path;
  /** @type {Memory<Pass>} */
  #kept;

  /**
   * @param {string} saleId
   * @param {User} user
   */
  constructor(saleId, user) {
    this.#path = `/sales/${saleId}/passes`;
    this.#kept = new Memory("pass", user.id, saleId);
  }

  /** The pass in hand, while it is good. */
  get current() {
    const kept = this.#kept.value;
    return kept && Date.parse(kept.expires_at) - now() > marginMs ? kept : null;
  }

  set current(pass) {
    this.#kept.value = pass;
  }

  /** @param {string} gate */
  meets(gate) {
    return Boolean(this.current?.gates?.includes(gate));
  }

  /**
   * Trades a proof for a pass that also has the gates of the one in hand.
   * @param {object} proof
   */
  async earn(proof) {
    this.current = await request("POST", this.#path, { ...proof, pass: this.current?.pass });
  }

  /**
   * The time until the shopper's presale: 0 once it is open, and null if they have none.
   * @param {Sale} sale
   */
  untilPresale(sale) {
    const opensAt = Date.parse(this.current?.opens_at ?? "");
    const applies = sale.mode !== "draw" && stateOf(sale) === "upcoming" && opensAt < Date.parse(sale.starts_at);
    return applies ? Math.max(0, opensAt - now()) : null;
  }
}
