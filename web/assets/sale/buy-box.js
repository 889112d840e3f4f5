// The buy box, which shows a sign-in link, the buy form, or the shopper's order.

import { el, fill, setText } from "../lib/dom.js";
import { countryList, duration, money } from "../lib/format.js";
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
  #buying;
  #terms = el("p", { class: "hint centred lines" });
  #chooser;
  #form;
  #sale;
  #price;
  #shownPrice = "";

  /**
   * @param {Sale} sale
   * @param {User | null} user
   * @param {Order | null} order the shopper's live order in this sale
   * @param {HTMLElement} price where the chosen variant's price goes
   */
  constructor(sale, user, order, price) {
    this.#sale = sale;
    this.#price = price;
    this.#chooser = new Chooser(sale);
    const lookForOrder = () => this.#lookForOrder(sale.id);
    const page = { chooser: this.#chooser, notice: this.#notice, onOrder: this.#moveToOrder.bind(this), lookForOrder };
    this.#form = user && new BuyForm(sale.id, user, page);
    this.#buying = this.#form?.node ?? el("div", { class: "stack" }, this.#chooser.node, signInLink(sale));
    // The notice is below the button, so that a message never moves it from under a finger.
    const parts = [this.#ordered, this.#form?.steps.node, this.#buying, this.#notice.node, this.#terms, this.#elsewhere];
    this.node = el("div", { class: "stack", tabindex: -1 }, ...parts);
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

  /** @param {Sale} sale */
  draw(sale) {
    const ended = stateOf(sale) === "ended";
    const hasOrder = !this.#ordered.hidden;
    this.#buying.hidden = this.#terms.hidden = hasOrder || ended;
    this.#elsewhere.hidden = hasOrder || !ended;
    setText(this.#terms, terms(sale));
    this.#chooser.draw(sale);
    this.#drawPrice(sale);
    if (this.#form) this.#form.steps.node.hidden = hasOrder;
    if (!hasOrder) this.#form?.draw(sale);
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
    (isLive(order) ? this.#ordered : this.node).focus();
  }

  /**
   * @param {Order} order
   * @param {boolean} placed whether it was placed just now
   */
  #showOrder(order, placed) {
    this.#form?.settle();
    this.#notice.say(text.order.explanations[stageOf(order)] ?? "");
    this.#ordered.hidden = !isLive(order);
    if (this.#ordered.hidden) return fill(this.#ordered);
    this.#buying.hidden = this.#terms.hidden = true;
    const title = placed ? text.sale.ordered : text.sale.alreadyOrdered;
    const heading = el("h2", { id: "ordered" }, this.#sale.mode === "draw" ? text.sale.won : title);
    const item = itemOf(this.#sale, order.variant_id);
    fill(
      this.#ordered,
      el("div", { class: "spread" }, heading, statusBadge(order)),
      receipt({ variant_name: item?.name, ...order }),
      order.status === "held"
        ? hold(order, (changed) => this.#moveToOrder(changed, false))
        : el("a", { class: "button primary", href: `/orders/${order.id}` }, text.order.view),
    );
  }
}

/** @param {Sale} sale */
function terms(sale) {
  const where = countryList(sale.ship_countries) || text.sale.anywhere;
  const fee = sale.shipping_fee;
  const shipping = fee > 0 ? text.sale.shipping(money(fee, sale.currency), where) : text.sale.freeShipping(where);
  const rule = sale.mode === "draw" ? text.sale.drawTerms : text.sale.terms;
  return `${shipping}\n${rule(duration(sale.hold_seconds))}`;
}

/** @param {Sale} sale */
function signInLink(sale) {
  const label = text.sale.signInTo[phaseOf(sale)] ?? text.sale.signInToBuy;
  return el("a", { class: "button primary large", href: withReturn("/sign-in") }, label);
}
