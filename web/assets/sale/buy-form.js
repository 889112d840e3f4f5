// What a signed-in shopper does to buy: meet the gates and press the button.

import { ApiError, hasCode } from "../lib/api.js";
import { el, setText, whileBusy } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { text } from "../messages.js";
import { CaptchaGate } from "./captcha.js";
import { Passes } from "./passes.js";
import { Purchase } from "./purchase.js";
import { freeUnits, stateOf } from "./state.js";
import { Steps } from "./steps.js";

/** @typedef {import("./chooser.js").Chooser} Chooser */
/** @typedef {import("./steps.js").Action} Action */
/** @typedef {import("../ui/notice.js").Notice} Notice */

/** The refusals that stop being true when the sale changes, or time passes. */
const passing = /** @type {const} */ (["not_started", "paused", "ended", "sold_out", "insufficient_stock", "rate_limited"]);
/** The page hears of a change in the sale within about this long. */
const lagMs = 3000;

export class BuyForm {
  #button = el("button", { class: "button primary large" });
  #page;
  #passes;
  #captcha;
  #purchase;
  /** @type {Action} */
  #action = { label: "" };
  /** When Retry-After allows the next try, by performance.now(). */
  #notBefore = 0;
  /** From when a button that can buy disproves the refusal on show, by performance.now(). */
  #refusalStandsUntil = Infinity;

  /**
   * @param {string} saleId
   * @param {User} user
   * @param {{chooser: Chooser, notice: Notice, onOrder(order: Order, placed: boolean): void, lookForOrder(): void}} page
   */
  constructor(saleId, user, page) {
    const refuse = this.#refuse.bind(this);
    this.#page = page;
    this.#passes = new Passes(saleId, user);
    this.#captcha = new CaptchaGate(saleId, this.#passes, refuse);
    this.#purchase = new Purchase(saleId, user);
    this.steps = new Steps({ ...page, saleId, user, passes: this.#passes, refuse });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.#button.ariaDisabled !== "true") whileBusy(this.#button, () => this.#act(this.#action));
    };
    this.node = el("form", { class: "stack", onsubmit }, page.chooser.node, this.#captcha.node, this.#button);
  }

  /** @param {Sale} sale */
  draw(sale) {
    const step = this.steps.draw(sale);
    const action = step ?? this.#buying(sale);
    this.#action = action;
    const waitMs = action.run ? this.#notBefore - performance.now() : 0;
    const label = waitMs > 0 ? text.sale.wait(timer(waitMs)) : action.label;
    if (action.final) this.#page.chooser.node.hidden = true;
    const ready = Boolean(action.run) && waitMs <= 0;
    this.#captcha.draw(sale.gates.includes("captcha"), Boolean(action.gated));
    this.#button.ariaDisabled = String(!ready);
    this.#button.dataset.urgent = ready ? label : "";
    setText(this.#button, this.#button.ariaBusy === "true" && !step ? text.sale.buying : label);
    const { variant_id: variant, quantity } = this.#page.chooser.choice;
    this.#retireRefusal(stateOf(sale) === "ended" || (ready && !step && freeUnits(sale, variant) >= quantity));
  }

  /** The button, while a shopper may be waiting for it to be switched on. */
  get waitingButton() {
    return this.#button.ariaDisabled === "true" && this.#action.label !== text.sale.loading ? this.#button : null;
  }

  /** @param {boolean} outdated whether the sale, as the page knows it, no longer fits a passing refusal */
  #retireRefusal(outdated) {
    if (this.#refusalStandsUntil === Infinity) return;
    // Once the page has caught up with the refusal, any later change is news.
    if (!outdated) this.#refusalStandsUntil = 0;
    else if (performance.now() >= this.#refusalStandsUntil) this.#clearNotice();
  }

  #clearNotice() {
    this.#refusalStandsUntil = Infinity;
    this.#page.notice.clear();
  }

  /** Called when the shopper's order is shown, to forget any purchase attempt and tell the steps. */
  settle() {
    this.#clearNotice();
    this.#purchase.settle();
    this.steps.settle();
  }

  /**
   * @param {Sale} sale
   * @returns {Action}
   */
  #buying(sale) {
    const state = this.#passes.untilPresale(sale) === 0 ? "open" : stateOf(sale);
    if (state === "upcoming") return { label: text.sale.notOpen };
    if (state !== "open") return { label: text.sale.states[state] ?? text.sale.notOpen };
    const { chooser } = this.#page;
    if (freeUnits(sale, chooser.choice.variant_id) === 0) return { label: text.sale.states.sold_out ?? "" };
    return { label: text.sale.buy, gated: true, run: (pass) => this.#buy(chooser.choice, pass) };
  }

  /**
   * @param {Choice} choice
   * @param {string | undefined} pass
   */
  async #buy(choice, pass) {
    const { order, placed } = await this.#purchase.place(choice, pass, () => this.#page.notice.say(text.sale.retrying));
    this.#page.onOrder(order, placed);
  }

  /** @param {Action} action */
  async #act({ gated, run }) {
    this.#clearNotice();
    try {
      if (gated) {
        await this.#captcha.solve();
        // The captcha, which had the focus, is about to go.
        this.#button.focus();
        await this.steps.prepare();
      }
      await run?.(this.#passes.current?.pass);
    } catch (error) {
      if (error instanceof ApiError) this.#notBefore = performance.now() + error.retryAfterMs;
      this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    const { notice } = this.#page;
    this.#refusalStandsUntil = hasCode(error, ...passing) ? performance.now() + lagMs : Infinity;
    if (hasCode(error, "pass_required")) this.#passes.current = null;
    notice.fail(error);
    if (error instanceof ApiError && error.problem.reason === "email_not_confirmed") {
      notice.node.append(" ", el("a", { href: "/account" }, text.confirmEmail));
    }
  }
}
