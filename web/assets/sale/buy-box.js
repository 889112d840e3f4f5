// The buy box, which shows a sign-in link, the buy form, or the shopper's order, and keeps the bar in step.

import { now } from "../lib/clock.js";
import { el, fill, setText, whileBusy } from "../lib/dom.js";
import { count, countryList, duration, money, timer } from "../lib/format.js";
import { withReturn } from "../lib/session.js";
import { hasAttention, stage } from "../lib/stage.js";
import { text } from "../messages.js";
import { cancelControl, holdTimer } from "../order/hold.js";
import { attemptsLeft, isLive, stageOf } from "../order/orders.js";
import { receipt, statusBadge } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { Bar } from "./bar.js";
import { BuyForm } from "./buy-form.js";
import { Chooser } from "./chooser.js";
import { OwnOrders } from "./own-orders.js";
import { preparations } from "./prepare.js";
import { hasStarted, itemOf, nextDeadline, phaseOf, productOf, stateOf } from "./state.js";

/** Whether the merchant has a checkout of their own, which may charge for delivery. */
const handsOff = () => "handsOff" in stage.data;

export class BuyBox {
  #notice = new Notice();
  #ordered = el("section", { class: "panel stack success", tabindex: -1, "aria-labelledby": "ordered", hidden: true });
  #cancel = el("div", { class: "stack", hidden: true });
  #terms = el("p", { class: "hint lines" });
  #preparations;
  #beforehand;
  #choosing;
  #bar;
  #form;
  #orders;
  #sale;
  /** The product on show, or "" for the list of them. */
  #productId = "";
  /** Tells when the order's panel needs drawing again. */
  #shown = "";
  /** The ids of the orders that were placed while this page was open. */
  #placed = new Set();
  /** Whether the last draw came before the start. */
  #wasEarly = false;

  /**
   * @param {Sale} sale
   * @param {User | null} user
   * @param {Order[]} orders the shopper's in this sale
   * @param {HTMLElement} list the rows of products
   */
  constructor(sale, user, orders, list) {
    this.#sale = sale;
    this.chooser = new Chooser(sale, "");
    this.#orders = new OwnOrders(sale.id, orders, this.#onMove.bind(this));
    const onOrder = this.#orders.put.bind(this.#orders);
    const orderOf = (/** @type {string} */ id) => this.#orders.all.find((order) => order.id === id);
    const page = { chooser: this.chooser, notice: this.#notice, list, onOrder, orderOf, lookForOrder: this.#orders.refresh };
    this.#form = user && new BuyForm(sale.id, user, page);
    this.#choosing = this.#form?.node ?? el("div", { class: "stack" }, this.chooser.node);
    this.#preparations = preparations(sale, user);
    this.#beforehand = el("div", { class: "stack beforehand" }, this.#form?.steps.node, this.#preparations);
    this.#bar = new Bar(this.#form?.button, this.#notice.node, this.#form?.captchaNode);
    this.#bar.link.addEventListener("click", (click) => this.#checkOut(click));
    const parts = [this.#ordered, this.#choosing, this.#beforehand, this.#bar.node, this.#cancel, list, this.#terms];
    this.node = el("div", { class: "stack", tabindex: -1 }, ...parts);
  }

  /**
   * @param {Sale} sale
   * @param {string} productId "" for the list of products
   */
  open(sale, productId) {
    this.#productId = productId;
    this.chooser.draw(sale);
    this.chooser.open(productId);
    this.#notice.clear();
    this.#beforehand.style.minHeight = "";
  }

  /** @returns {import("./rows.js").Marks} */
  get marks() {
    const ordered = new Set(this.#orders.live.map((order) => this.#productIdOf(order)));
    return { ordered, wished: this.#form?.steps.wishes?.map((id) => itemOf(this.#sale, id)?.product_id) };
  }

  /** @param {Sale} sale */
  draw(sale) {
    this.#sale = sale;
    // A purchase that is under way reports its own order.
    if (this.#form?.button.ariaBusy !== "true") this.#orders.update();
    const { order, inPanel } = this.#orderOnShow();
    const ended = stateOf(sale) === "ended";
    const attempts = sale.mode === "draw" ? sale.max_attempts : attemptsLeft(sale, this.#orders.all, this.#productId);
    const over = ended || attempts <= 0;
    const link = this.#link(order, over);
    this.#keepRoom(sale);
    if (inPanel) this.#beforehand.style.minHeight = "";
    this.#drawOrder(inPanel ? order : undefined);
    this.chooser.draw(sale);
    const standing = this.#form?.draw(sale, { stepping: !inPanel && attempts > 0, buying: !link });
    this.#choosing.hidden = inPanel || over || this.chooser.node.hidden;
    this.#terms.hidden = inPanel || ended;
    setText(this.#terms, over ? (text.errors.attempts_exhausted ?? "") : terms(sale, attempts));
    this.#bar.draw(sale.notice, order ? orderState(order) : (standing ?? saleState(sale)), link);
  }

  /**
   * What goes away at the start leaves its room behind, so that nothing below it moves.
   * @param {Sale} sale
   */
  #keepRoom(sale) {
    const started = hasStarted(sale);
    if (started && this.#wasEarly) this.#beforehand.style.minHeight = `${this.#beforehand.getBoundingClientRect().height}px`;
    // An address that is being typed stays.
    this.#preparations.hidden = started && !this.#preparations.querySelector("[open]");
    this.#wasEarly = !started;
  }

  /** @param {Order} order */
  #productIdOf(order) {
    return itemOf(this.#sale, order.variant_id)?.product_id ?? "";
  }

  /** The order that the bar leads to. It takes the form's place if it keeps the shopper from ordering what is on show. */
  #orderOnShow() {
    const { live } = this.#orders;
    const own = live.find((order) => this.#productIdOf(order) === this.#productId);
    const held = live.find(({ status }) => status === "held");
    const full = live.length >= (this.#sale.mode === "draw" ? 1 : this.#sale.max_orders);
    if (own || full) return { order: own ?? held ?? live[0], inPanel: true };
    return { order: this.#productId ? undefined : held, inPanel: false };
  }

  /**
   * @param {Order | undefined} order
   * @param {boolean} over
   */
  #link(order, over) {
    if (order) return { label: stageOf(order) === "held" ? text.order.checkOut : text.order.view, href: `/orders/${order.id}` };
    if (over) return { label: text.browseSales, href: "/" };
    if (this.#form) return null;
    const phase = phaseOf(this.#sale);
    if (stage.signsIn) return { label: text.sale.signInTo[phase] ?? text.sale.signInToBuy, href: withReturn("/sign-in") };
    const query = this.#productId && this.#sale.products.length > 1 ? `?product=${this.#productId}` : "";
    return { label: phase === "open" ? text.sale.buy : text.order.viewSale, href: stage.page + query };
  }

  /** @param {Event} click */
  #checkOut(click) {
    const { order } = this.#orderOnShow();
    const { checkOut } = stage;
    if (!checkOut || !order || stageOf(order) !== "held") return;
    click.preventDefault();
    whileBusy(this.#bar.link, () => checkOut(order).catch((error) => this.#notice.fail(error)));
  }

  /**
   * Shows an order that has just changed, and takes the focus from the control that goes away.
   * @param {Order} order
   * @param {boolean} placed
   */
  #onMove(order, placed) {
    const attended = hasAttention();
    if (placed) this.#placed.add(order.id);
    this.#form?.settle(order);
    const shown = this.#orderOnShow();
    const inPanel = shown.inPanel && shown.order?.id === order.id;
    this.#notice.say(text.order.explanations[stageOf(order)] ?? (placed && !inPanel ? text.sale.ordered : ""));
    const hadPanel = !this.#ordered.hidden;
    this.#drawOrder(shown.inPanel ? shown.order : undefined);
    if (!attended) return;
    if (inPanel) {
      this.#ordered.focus({ preventScroll: true });
      this.#ordered.scrollIntoView({ block: "nearest" });
    } else if (hadPanel && !isLive(order)) this.node.focus({ preventScroll: true });
  }

  /** @param {Order | undefined} order */
  #drawOrder(order) {
    const key = order ? [order.id, stageOf(order), this.#productId].join() : "";
    if (key === this.#shown) return;
    this.#shown = key;
    const held = order && stageOf(order) === "held";
    this.#ordered.hidden = !order;
    this.#cancel.hidden = !held;
    fill(this.#cancel, held && cancelControl(order, (cancelled) => this.#orders.put(cancelled, false)));
    if (!order) return fill(this.#ordered);
    this.chooser.choose(order.variant_id);
    const product = productOf(this.#sale, this.#productIdOf(order));
    const elsewhere = product?.id !== this.#productId;
    fill(
      this.#ordered,
      el("div", { class: "spread" }, el("h2", { id: "ordered" }, this.#heading(order, elsewhere)), statusBadge(order)),
      elsewhere && el("strong", {}, product?.title),
      receipt({ variant_name: itemOf(this.#sale, order.variant_id)?.name, ...order }, handsOff()),
      held && holdTimer(() => this.#orders.all.find(({ id }) => id === order.id) ?? order),
      !elsewhere && this.#sale.products.length > 1 && this.#orders.live.length < this.#sale.max_orders && this.#sale.mode !== "draw" &&
        el("a", { class: "button", href: stage.page, "data-product": "" }, text.sale.keepShopping),
    );
  }

  /**
   * @param {Order} order
   * @param {boolean} elsewhere whether it is for another product than the one on show
   */
  #heading(order, elsewhere) {
    const { mode, max_orders: most } = this.#sale;
    if (mode === "draw") return text.sale.won;
    if (this.#placed.has(order.id) && !(elsewhere && this.#productId)) return text.sale.ordered;
    return elsewhere && most > 1 ? text.sale.allOrdered(count(most)) : text.sale.alreadyOrdered;
  }
}

/**
 * @param {Order} order
 * @returns {import("./bar.js").BarState}
 */
function orderState(order) {
  const stage = stageOf(order);
  return stage === "held" ? [text.order.heldFor, timer(Date.parse(order.expires_at) - now())] : ["", text.order.statuses[stage]];
}

/**
 * @param {Sale} sale
 * @returns {import("./bar.js").BarState}
 */
function saleState(sale) {
  const deadline = nextDeadline(sale);
  return deadline ? [deadline.label, timer(deadline.at - now())] : ["", text.sale.states[phaseOf(sale)]];
}

/**
 * @param {Sale} sale
 * @param {number} attempts how many are left
 */
function terms(sale, attempts) {
  const where = countryList(sale.ship_countries) || text.sale.anywhere;
  const fee = sale.shipping_fee;
  const noFee = handsOff() ? sale.ship_countries.length > 0 && text.sale.shipsTo(where) : text.sale.freeShipping(where);
  const shipping = fee > 0 ? text.sale.shipping(money(fee, sale.currency), where) : noFee;
  const hold = duration(sale.hold_seconds);
  const most = Math.min(sale.max_orders, sale.products.length);
  const several = sale.mode !== "draw" && most > 1;
  const rule = several ? text.sale.termsOfSeveral(count(most), hold) : (sale.mode === "draw" ? text.sale.drawTerms : text.sale.terms)(hold);
  const tries = attempts < sale.max_attempts && text.sale.attemptsLeft(count(attempts), count(sale.max_attempts));
  return [shipping, several && fee > 0 && !handsOff() && text.sale.oneParcel, rule, sale.one_per_address && text.sale.onePerAddress, tries].filter(Boolean).join("\n");
}
