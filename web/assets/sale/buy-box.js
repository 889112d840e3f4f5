// The buy box, which shows a sign-in link, the buy form, or the shopper's order.

import { el, fill, find, setText } from "../lib/dom.js";
import { count, countryList, duration, money } from "../lib/format.js";
import { withReturn } from "../lib/session.js";
import { saleStream } from "../lib/stream.js";
import { text } from "../messages.js";
import { hold } from "../order/hold.js";
import { findLiveOrder, isLive, stageOf } from "../order/orders.js";
import { receipt, statusBadge } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { browseLink } from "../ui/parts.js";
import { BuyForm } from "./buy-form.js";
import { Chooser } from "./chooser.js";
import { showPrice } from "./price.js";
import { itemOf, phaseOf, stateOf } from "./state.js";

export class BuyBox {
  #notice = new Notice();
  #ordered = el("section", { class: "panel stack success", tabindex: -1, "aria-labelledby": "ordered", hidden: true });
  #elsewhere = browseLink();
  #signIn = el("a", { class: "button primary large", href: withReturn("/sign-in") });
  #buying;
  #terms = el("p", { class: "hint centred lines" });
  #chooser;
  #form;
  #sale;
  #price;
  #shownPrice = "";
  /** The ids of the shopper's orders in this sale. */
  #attempts;

  /**
   * @param {Sale} sale
   * @param {User | null} user
   * @param {Order[]} orders the shopper's in this sale
   * @param {HTMLElement} price where the chosen variant's price goes
   */
  constructor(sale, user, orders, price) {
    this.#attempts = new Set(orders.map(({ id }) => id));
    this.#sale = sale;
    this.#price = price;
    this.#chooser = new Chooser(sale);
    const lookForOrder = () => this.#lookForOrder(sale.id);
    const page = { chooser: this.#chooser, notice: this.#notice, onOrder: this.#moveToOrder.bind(this), lookForOrder };
    this.#form = user && new BuyForm(sale.id, user, page);
    this.#buying = this.#form?.node ?? el("div", { class: "stack" }, this.#chooser.node, this.#signIn);
    // The notice is below the button, so that a message never moves it from under a finger.
    const parts = [this.#ordered, this.#form?.steps.node, this.#buying, this.#notice.node, this.#terms, this.#elsewhere];
    this.node = el("div", { class: "stack", tabindex: -1 }, ...parts);
    const order = orders.find(isLive);
    if (order) this.#showOrder(order, false);
    saleStream(sale.id).addEventListener("order", lookForOrder);
  }

  /**
   * Finds an order that was made elsewhere, or whose answer was lost.
   * @param {string} saleId
   */
  async #lookForOrder(saleId) {
    const idle = () => this.#ordered.hidden && !this.node.querySelector("[aria-busy=true]");
    const order = idle() && (await findLiveOrder(saleId).catch(() => null));
    if (order && idle()) this.#moveToOrder(order, true);
  }

  /**
   * Draws the page, and keeps the button under a waiting thumb if that switches it on.
   * @param {() => void} drawPage
   */
  steady(drawPage) {
    const button = this.#form?.waitingButton;
    const before = button?.getBoundingClientRect();
    drawPage();
    if (!button || !before || before.bottom <= 0 || before.top >= innerHeight || !button.dataset.urgent) return;
    const drift = () => button.getBoundingClientRect().top - before.top;
    scrollBy(0, drift());
    // The page cannot scroll above its top, so empty space makes up the rest.
    const { style } = this.node;
    style.marginTop = `${Math.max(0, (parseFloat(style.marginTop) || 0) - drift())}px`;
  }

  /** @param {Sale} sale */
  draw(sale) {
    const ended = stateOf(sale) === "ended";
    const hasOrder = !this.#ordered.hidden;
    const attemptsLeft = sale.max_attempts - (sale.mode === "draw" ? 0 : this.#attempts.size);
    const over = ended || attemptsLeft <= 0;
    this.#buying.hidden = hasOrder || over;
    this.#terms.hidden = hasOrder || ended;
    this.#elsewhere.hidden = hasOrder || !over;
    setText(this.#terms, over ? (text.errors.attempts_exhausted ?? "") : terms(sale, attemptsLeft));
    setText(this.#signIn, text.sale.signInTo[phaseOf(sale)] ?? text.sale.signInToBuy);
    this.#chooser.draw(sale);
    this.#drawPrice(sale);
    if (this.#form) this.#form.steps.node.hidden = hasOrder || attemptsLeft <= 0;
    if (!hasOrder && attemptsLeft > 0) this.#form?.draw(sale);
  }

  /** @param {Sale} sale */
  #drawPrice(sale) {
    const item = itemOf(sale, this.#chooser.choice.variant_id) ?? sale.items[0];
    const price = `${item.price}/${item.list_price}`;
    if (price !== this.#shownPrice) showPrice(this.#price, [item], sale.currency);
    this.#shownPrice = price;
  }

  /**
   * Shows an order that has just changed, and takes the focus from the control that goes away.
   * @param {Order} order
   * @param {boolean} placed
   */
  #moveToOrder(order, placed) {
    this.#showOrder(order, placed);
    if (!isLive(order)) return this.node.focus();
    this.#ordered.focus({ preventScroll: true });
    // Scrolling no further than this keeps Cancel below the finger that pressed Buy.
    find(this.#ordered, "a").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Order} order
   * @param {boolean} placed whether it was placed just now
   */
  #showOrder(order, placed) {
    const { height, bottom } = this.#buying.getBoundingClientRect();
    const formRoom = height && bottom - this.node.getBoundingClientRect().top;
    this.#attempts.add(order.id);
    this.#form?.settle();
    this.#notice.say(text.order.explanations[stageOf(order)] ?? "");
    this.#ordered.hidden = !isLive(order);
    if (this.#ordered.hidden) return fill(this.#ordered);
    this.#buying.hidden = this.#terms.hidden = true;
    if (this.#form) this.#form.steps.node.hidden = true;
    this.#chooser.choose(order.variant_id);
    const title = placed ? text.sale.ordered : text.sale.alreadyOrdered;
    const heading = el("h2", { id: "ordered" }, this.#sale.mode === "draw" ? text.sale.won : title);
    const item = itemOf(this.#sale, order.variant_id);
    /** @type {ReturnType<typeof hold>} */
    const { timer, onward, cancel } =
      order.status === "held"
        ? hold(order, (changed) => this.#moveToOrder(changed, false))
        : { onward: el("a", { class: "button primary", href: `/orders/${order.id}` }, text.order.view) };
    const top = el("div", { class: "spread" }, heading, statusBadge(order));
    const summary = el("div", { class: "stack" }, top, receipt({ variant_name: item?.name, ...order }), timer, onward);
    // The summary covers all the room that the form had, so that Cancel never stands where Buy was.
    summary.style.minHeight = `${formRoom}px`;
    fill(this.#ordered, summary, cancel);
  }
}

/**
 * @param {Sale} sale
 * @param {number} attemptsLeft
 */
function terms(sale, attemptsLeft) {
  const where = countryList(sale.ship_countries) || text.sale.anywhere;
  const fee = sale.shipping_fee;
  const shipping = fee > 0 ? text.sale.shipping(money(fee, sale.currency), where) : text.sale.freeShipping(where);
  const rule = sale.mode === "draw" ? text.sale.drawTerms : text.sale.terms;
  const attempts = attemptsLeft < sale.max_attempts && text.sale.attemptsLeft(count(attemptsLeft), count(sale.max_attempts));
  return [shipping, rule(duration(sale.hold_seconds)), attempts].filter(Boolean).join("\n");
}
