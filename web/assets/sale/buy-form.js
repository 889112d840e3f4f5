// What a signed-in shopper does to buy: meet the gates and press the button.

import { ApiError, hasCode } from "../lib/api.js";
import { el, setText, whileBusy } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { atShop } from "../lib/stage.js";
import { text } from "../messages.js";
import { CaptchaGate } from "./captcha.js";
import { Passes } from "./passes.js";
import { Purchase } from "./purchase.js";
import { stateOf, unitsFree } from "./state.js";
import { Steps } from "./steps.js";

/** @typedef {import("./chooser.js").Chooser} Chooser */
/** @typedef {import("./steps.js").Action} Action */
/** @typedef {import("../ui/notice.js").Notice} Notice */

/** The refusals that stop being true when the sale changes, or time passes. */
const passing = /** @type {const} */ (["not_started", "paused", "ended", "sold_out", "insufficient_stock", "rate_limited"]);
/** The page hears of a change in the sale within about this long. */
const lagMs = 3000;

export class BuyForm {
  /** This and the captcha stand in the bar, outside the form. */
  button = el("button", { class: "button primary", form: "buy" });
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
   * @param {{chooser: Chooser, notice: Notice, list: HTMLElement, onOrder(order: Order, placed: boolean): void, lookForOrder(): void,
   *   orderOf(id: string): Order | undefined}} page
   */
  constructor(saleId, user, page) {
    const refuse = this.#refuse.bind(this);
    this.#page = page;
    this.#passes = new Passes(saleId, user);
    this.#captcha = new CaptchaGate(saleId, this.#passes, refuse);
    this.captchaNode = this.#captcha.node;
    this.#purchase = new Purchase(saleId, user);
    this.steps = new Steps({ ...page, saleId, user, passes: this.#passes, refuse });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      // The page draws again, so that the action is that of the choice as it is now.
      this.node.dispatchEvent(new Event("change", { bubbles: true }));
      if (this.button.ariaDisabled !== "true") whileBusy(this.button, () => this.#act(this.#action));
    };
    this.node = el("form", { id: "buy", onsubmit }, page.chooser.node);
  }

  /**
   * @param {Sale} sale
   * @param {{stepping: boolean, buying: boolean}} shown whether the steps are on show, and whether the button is
   * @returns {import("./bar.js").BarState | undefined} where the shopper stands, if a step knows
   */
  draw(sale, { stepping, buying }) {
    this.steps.node.hidden = !stepping;
    this.button.hidden = !buying;
    const step = stepping ? this.steps.draw(sale) : undefined;
    const action = buying ? this.#onceChosen(step ?? this.#buying(sale)) : { label: "" };
    this.#action = action;
    const waitMs = action.run ? this.#notBefore - performance.now() : 0;
    const label = waitMs > 0 ? text.sale.wait(timer(waitMs)) : action.label;
    if (action.final) this.#page.chooser.node.hidden = true;
    const ready = Boolean(action.run) && waitMs <= 0;
    this.#captcha.draw(sale.gates.includes("captcha"), Boolean(action.gated));
    this.button.ariaDisabled = String(!ready);
    this.button.dataset.urgent = ready && !action.leads ? label : "";
    setText(this.button, this.button.ariaBusy === "true" && !step ? text.sale.buying : label);
    const { items, choice } = this.#page.chooser;
    this.#retireRefusal(stateOf(sale) === "ended" || (ready && !step && unitsFree(items) >= choice.quantity));
    return stepping ? this.steps.standing : undefined;
  }

  /**
   * An action that needs a variant gives way to one that leads to what is still to be chosen.
   * @param {Action} action
   * @returns {Action}
   */
  #onceChosen(action) {
    const { chooser, list } = this.#page;
    if (!action.gated || action.chosen || chooser.choice.variant_id) return action;
    const missing = list.hidden ? chooser.missing : undefined;
    const target = missing?.node ?? list;
    async function run() {
      target.scrollIntoView({ block: missing ? "center" : "start" });
      /** @type {HTMLElement | null} */ (target.querySelector("input:enabled, a"))?.focus({ preventScroll: true });
    }
    return { label: missing ? text.sale.choose(missing.name) : text.sale.chooseProduct, run, leads: true };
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

  /**
   * Called when one of the shopper's orders appears or changes, to forget the attempt to buy it and tell the steps.
   * @param {Order} order
   */
  settle(order) {
    this.#clearNotice();
    this.#purchase.settleBy(order);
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
    if (unitsFree(chooser.items) === 0) return { label: text.sale.states.sold_out ?? "" };
    const { choice } = chooser;
    return { label: text.sale.buy, gated: true, run: (pass) => this.#buy(choice, pass) };
  }

  /**
   * @param {Choice} choice
   * @param {string | undefined} pass
   */
  async #buy(choice, pass) {
    const { order, placed } = await this.#purchase.place(choice, pass, () => this.#page.notice.say(text.sale.retrying));
    this.#clearNotice();
    this.#page.onOrder(order, placed);
  }

  /** @param {Action} action */
  async #act({ gated, run }) {
    this.#clearNotice();
    try {
      if (gated) {
        await this.#captcha.solve();
        // The captcha, which had the focus, is about to go.
        this.button.focus();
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
    if (hasCode(error, "already_ordered")) this.#page.lookForOrder();
    if (hasCode(error, "pass_required")) this.#passes.current = null;
    notice.fail(error);
    if (error instanceof ApiError && error.problem.reason === "email_not_confirmed") {
      notice.node.append(" ", el("a", { href: atShop("/account") }, text.confirmEmail));
    }
  }
}
