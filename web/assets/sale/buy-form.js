// What a signed-in shopper does to buy: meet the gates and press the button.

import { ApiError, hasCode } from "../lib/api.js";
import { el, setText, whileBusy } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { CaptchaGate } from "./captcha.js";
import { Purchase } from "./purchase.js";
import { stateOf } from "./state.js";

/** @typedef {import("./chooser.js").Chooser} Chooser */
/** @typedef {import("../ui/notice.js").Notice} Notice */

export class BuyForm {
  #button = el("button", { class: "button primary large" });
  #chooser;
  #notice;
  #onOrder;
  #captcha;
  #purchase;
  #gated = false;
  /** When Retry-After allows the next try, by performance.now(). */
  #notBefore = 0;

  /**
   * @param {string} saleId
   * @param {User} user
   * @param {{chooser: Chooser, notice: Notice, onOrder(order: Order, placed: boolean): void}} page
   */
  constructor(saleId, user, { chooser, notice, onOrder }) {
    this.#chooser = chooser;
    this.#notice = notice;
    this.#onOrder = onOrder;
    this.#captcha = new CaptchaGate(saleId, user, (error) => this.#refuse(error));
    this.#purchase = new Purchase(saleId, user);
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.#button.ariaDisabled !== "true") whileBusy(this.#button, () => this.#buy());
    };
    this.node = el("form", { class: "stack", onsubmit }, chooser.node, this.#captcha.node, this.#button);
  }

  /** @param {Sale} sale */
  draw(sale) {
    const obstacle = this.#obstacle(sale);
    const busy = this.#button.ariaBusy === "true";
    this.#gated = sale.gates.includes("captcha");
    this.#captcha.draw(this.#gated && stateOf(sale) === "open");
    this.#button.ariaDisabled = String(Boolean(obstacle));
    setText(this.#button, busy ? text.sale.buying : (obstacle ?? text.sale.buy));
  }

  /** Ends the attempt behind an order that was found some other way. */
  settle() {
    this.#purchase.settle();
  }

  /**
   * Why the button cannot be pressed now, if it cannot.
   * @param {Sale} sale
   */
  #obstacle(sale) {
    const state = stateOf(sale);
    if (state === "upcoming") return text.sale.notOpen;
    if (state !== "open") return text.sale.states[state] ?? text.sale.notOpen;
    const { variant_id: chosen } = this.#chooser.choice;
    if (!sale.items.some((item) => item.variant_id === chosen && item.stock > 0)) return text.sale.states.sold_out;
    const waitMs = this.#notBefore - performance.now();
    return waitMs > 0 ? text.sale.wait(timer(waitMs)) : undefined;
  }

  async #buy() {
    const { choice } = this.#chooser;
    this.#notice.clear();
    try {
      const pass = this.#gated ? await this.#captcha.pass() : undefined;
      // The captcha, which had the focus, is about to go.
      this.#button.focus();
      const { order, placed } = await this.#purchase.place(choice, pass, () => this.#notice.say(text.sale.retrying));
      this.#onOrder(order, placed);
    } catch (error) {
      if (error instanceof ApiError) this.#notBefore = performance.now() + error.retryAfterMs;
      this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    if (hasCode(error, "unauthenticated")) location.assign(withReturn("/sign-in"));
    if (hasCode(error, "pass_required")) this.#captcha.forgetPass();
    this.#notice.fail(error);
  }
}
