// The order page, which follows its order from hold to shipping or refund.

import { read, request, withRetries } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { text } from "../messages.js";
import { cancelControl, holdTimer } from "../order/hold.js";
import { stageOf } from "../order/orders.js";
import { receipt, statusBadge } from "../order/summary.js";
import { watchOrder } from "../sale/watch.js";
import { Notice } from "../ui/notice.js";
import { pageTitle, picture } from "../ui/parts.js";
import { section, Slot } from "../ui/section.js";
import { confirmsOrder } from "./address-form.js";
import { addressSection } from "./address.js";
import { words } from "./messages.js";
import { openTransfer, readyMethods, shipsElsewhere, shortTransfer } from "./methods.js";
import { readMethods } from "./options.js";
import { messagesSection, moneySection, outcome, shipmentSection } from "./outcome.js";
import { paySection } from "./pay.js";

/** How long to wait for a payment's result. Then the payment buttons return, since the shopper may not have paid at all. */
const confirmingMs = 30_000;

export class OrderPage {
  #order;
  #options;
  #draft;
  /** Whether the shopper has asked for the address form. Changing a saved address withholds payment. */
  #changing;
  #heading;
  #notice = new Notice();
  #badge = new Slot();
  #summary = new Slot();
  #messages = new Slot();
  #shipment = new Slot();
  #address = new Slot();
  #pay = new Slot();
  #money = new Slot();
  #lastAction = new Slot();
  /** @type {"" | "confirming" | "unconfirmed"} */
  #waiting = "";
  #message = "";
  /** @type {(() => void) | undefined} */
  #stopWatching;

  /**
   * @param {Order} order
   * @param {CheckoutOptions} options
   * @param {import("./draft.js").Draft} draft
   */
  constructor(order, options, draft) {
    this.#draft = draft;
    this.#changing = Boolean(order.address && draft.of(order));
    this.#order = order;
    this.#options = options;
    this.#heading = pageTitle(text.order.name(order.id));
    this.#heading.tabIndex = -1;
    const slots = [this.#messages, this.#summary, this.#shipment, this.#address, this.#pay, this.#money, this.#lastAction];
    this.node = el(
      "div",
      { class: "stack column" },
      el("a", { class: "back", href: "/orders" }, text.myOrders),
      el("div", { class: "spread order-heading" }, this.#heading, this.#badge.node),
      this.#notice.node,
      ...slots.map((slot) => slot.node),
    );
    this.#follow(order);
  }

  /** Has the server ask the provider about a payment just made, and watches for the result. */
  confirmPayment() {
    this.#wait("confirming");
    setTimeout(() => this.#wait("unconfirmed"), confirmingMs);
    // The server also asks by itself, so a failure here only delays the result.
    withRetries(() => request("POST", `/orders/${this.#order.id}/payment-checks`)).catch(() => undefined);
  }

  /** @param {"confirming" | "unconfirmed"} waiting */
  #wait(waiting) {
    this.#waiting = waiting;
    this.#follow(this.#order);
  }

  /**
   * Shows an order and restarts its polling, so that an older answer still in flight cannot overwrite it.
   * @param {Order} order
   */
  #follow(order) {
    this.#stopWatching?.();
    this.#stopWatching = watchOrder(order, (latest) => this.#show(latest));
    this.#show(order);
  }

  /** @param {Order} order */
  #show(order) {
    const moved = stageOf(order) !== stageOf(this.#order);
    if (JSON.stringify(order.address) !== JSON.stringify(this.#order.address)) this.#changing = false;
    if (order.total !== this.#order.total) this.#rereadMethods(order);
    this.#order = order;
    const { status, address } = order;
    const state = stageOf(order);
    this.#badge.draw([state], () => statusBadge(order));
    this.#summary.draw([state, order.total, order.returned, order.variant_id, Boolean(address), this.#isLastStep()], () => this.#summarySection());
    this.#messages.draw([order.messages], () => messagesSection(order));
    this.#shipment.draw([order.shipment], () => shipmentSection(order));
    const plan = { options: this.#options, draft: this.#draft, changing: this.#changing, onChange: this.#onChange, onDone: this.#onAddress };
    this.#address.draw([address, status, this.#changing, this.#changing || [order.parcel, order.total, order.variant_id, Boolean(address) || readyMethods(order, this.#options.methods).length]], () => addressSection(order, plan));
    this.#money.draw([status, order.payments, order.refunds], () => moneySection(order, this.#options.methods));
    this.#lastAction.draw([state], () => this.#cancelOrReturn());
    this.#drawPay();
    this.#drawMessage();
    if (moved) this.#heading.focus();
  }

  /**
   * A method may have a minimum, so another total can have other ways to pay.
   * @param {Order} order
   */
  async #rereadMethods(order) {
    // After a failure the old buttons stay, and the server refuses one that no longer fits.
    this.#options.methods = await readMethods(order).catch(() => this.#options.methods);
    this.#show(this.#order);
  }

  #drawPay() {
    const order = this.#order;
    const { methods } = this.#options;
    const ready = readyMethods(order, methods);
    const payable = stageOf(order) === "held" && (Boolean(order.address) || ready.length > 0) && this.#waiting !== "confirming";
    const short = shortTransfer(order, methods);
    const transfer = [openTransfer(order)?.id, short?.amount, (openTransfer(order) ?? short) && order.expires_at];
    const withheld = () => section(words.pay.title, el("p", { class: "muted" }, words.pay.addressFirst));
    const offered = () => {
      const node = paySection(order, ready, this.#options, this.#onPayment, this.#reread);
      if (ready.length < methods.length && !this.#changing) node.append(el("button", { class: "link", onclick: this.#onChange }, words.pay.payHere));
      return node;
    };
    this.#pay.draw([payable, transfer, this.#changing, order.total, order.variant_id, methods, ready, Boolean(order.address)], () => payable && (this.#changing && order.address ? withheld() : offered()));
  }

  #drawMessage() {
    const unpaid = ["held", "expired"].includes(stageOf(this.#order));
    const message = [outcome(this.#order, this.#options.methods), unpaid && this.#waiting && words.pay[this.#waiting]].filter(Boolean).join(" ");
    // Notice.say scrolls to the message, so call it only for a new one.
    if (message !== this.#message) this.#notice.say(message);
    this.#message = message;
  }

  /** Whether the amounts stand above a button further down, and so need no place at the top. */
  #isLastStep() {
    const order = this.#order;
    const { methods } = this.#options;
    if (this.#changing || stageOf(order) !== "held" || this.#waiting === "confirming" || openTransfer(order) || shortTransfer(order, methods)) return false;
    return confirmsOrder(order) || readyMethods(order, methods).length > 0;
  }

  #summarySection() {
    const order = this.#order;
    const title = el("h2", {}, el("a", { href: `/sales/${order.sale_id}` }, order.title ?? text.order.viewSale));
    return el(
      "div",
      { class: "panel stack" },
      el("div", { class: "order-row" }, picture(order.picture), title),
      order.test && el("p", { class: "notice" }, text.order.testNote),
      !this.#isLastStep() && receipt(order, shipsElsewhere(order) || (!order.address && readyMethods(order, this.#options.methods).length > 0)),
      stageOf(order) === "held" && holdTimer(() => this.#order),
    );
  }

  #cancelOrReturn() {
    const { status, sale_id: saleId } = this.#order;
    if (stageOf(this.#order) === "held") return cancelControl(this.#order, (cancelled) => this.#follow(cancelled));
    return ["expired", "cancelled"].includes(status) && el("a", { class: "button", href: `/sales/${saleId}` }, words.backToSale);
  }

  #onChange = () => {
    this.#changing = true;
    this.#show(this.#order);
    find(this.#address.node, "input").focus();
  };

  #onAddress = (order = this.#order) => {
    this.#changing = false;
    this.#follow(order);
    (order.status === "held" ? this.#pay.node : this.#heading).focus();
  };

  /** @param {Payment} payment */
  #onPayment = (payment) => {
    if (payment.url) location.assign(payment.url);
    else if (payment.instructions) this.#showTransfer();
    else this.confirmPayment();
  };

  /** Reads the order again, since a transfer also lengthens its hold. */
  async #showTransfer() {
    await this.#reread();
    this.#pay.node.focus();
  }

  #reread = async () => {
    try {
      this.#follow(await read(`/orders/${this.#order.id}`));
    } catch (error) {
      this.#notice.fail(error);
    }
  };
}
