// The shopper's pass for one sale, a signed token that lists the gates that they have met.

import { request } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { TabStorage } from "../lib/tab-storage.js";
import { hasStarted, stateOf } from "./state.js";

/** A pass counts as expired this early, so that it cannot expire between a purchase's retries. */
const marginMs = 15_000;

export class Passes {
  #path;
  /** @type {TabStorage<Pass>} */
  #kept;

  /**
   * @param {string} saleId
   * @param {User} user
   */
  constructor(saleId, user) {
    this.#path = `/sales/${saleId}/passes`;
    this.#kept = new TabStorage("pass", user.id, saleId);
  }

  /** The stored pass, or null once it has expired. */
  get current() {
    const kept = this.#kept.value;
    return kept && Date.parse(kept.expires_at) - now() > marginMs ? kept : null;
  }

  set current(pass) {
    this.#kept.value = pass;
  }

  /** @param {Pass["gates"][number]} gate */
  meets(gate) {
    return Boolean(this.current?.gates?.includes(gate));
  }

  /**
   * Forgets the turn and the captcha of a sale that has been postponed, as the server does.
   * @param {Sale} sale
   */
  dropHeadStart(sale) {
    const pass = this.current;
    if (!pass?.gates || hasStarted(sale)) return;
    const givesCaptchas = sale.mode === "queue" || Date.parse(pass.opens_at ?? "") <= now();
    const gates = pass.gates.filter((gate) => gate === "code" || (gate === "captcha" && givesCaptchas));
    if (gates.length < pass.gates.length) this.current = { ...pass, gates };
  }

  /**
   * Sends a captcha's answer or an access code, and stores the new pass, which keeps the gates of the old one.
   * @param {object} proof
   */
  async exchange(proof) {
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
