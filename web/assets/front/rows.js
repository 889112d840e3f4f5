// A sale on the front page: one row, or a heading above a row for each product.

import { now } from "../lib/clock.js";
import { el, setText } from "../lib/dom.js";
import { count, timer } from "../lib/format.js";
import { text } from "../messages.js";
import { showPrice } from "../sale/price.js";
import { nextDeadline, phaseOf, showState, stateOf, stockLabel } from "../sale/state.js";
import { words } from "./messages.js";

/**
 * The front page's copy of a sale has every field that its state depends on.
 * @param {FrontSale} sale
 */
const asSale = (sale) => /** @type {Sale} */ (/** @type {unknown} */ (sale));

export class SaleRows {
  #badge = el("span", { class: "badge" });
  #time = el("span", { class: "hint" });
  #rows;

  /**
   * @param {FrontSale} sale
   * @param {string} currency
   */
  constructor(sale, currency) {
    const href = `/sales/${sale.id}`;
    const status = el("p", { class: "front-status" }, this.#badge, this.#time);
    if (sale.product_count === 1) {
      this.#rows = [new Row({ ...sale.products[0], title: sale.title }, href, currency)];
      this.node = this.#rows[0].node;
      this.node.append(status);
      return;
    }
    this.#rows = sale.products.map((product) => new Row(product, `${href}?product=${product.id}`, currency));
    const title = el("h3", {}, el("a", { href }, sale.title), " ", el("small", { class: "hint" }, words.products(count(sale.product_count))));
    const rows = el("ul", { class: "front-rows" }, ...this.#rows.map((row) => row.node));
    this.node = el("li", { class: "front-group" }, el("div", { class: "front-heading" }, title, status), rows);
  }

  /** @param {FrontSale} latest which has the same products */
  draw(latest) {
    const sale = asSale(latest);
    const deadline = nextDeadline(sale);
    showState(this.#badge, sale);
    setText(this.#time, deadline ? `${deadline.label} ${timer(deadline.at - now())}` : "");
    this.#rows.forEach((row, i) => row.draw(sale, latest.products[i]));
  }
}

class Row {
  #bar = el("progress", { "aria-hidden": "true" });
  #left = el("span");
  #stock = el("p", { class: "front-stock hint" }, this.#bar, this.#left);
  /** The title's link covers the whole row, so the button needs only to look like one. */
  #button = el("span", { class: "button", "aria-hidden": "true" });

  /**
   * @param {FrontProduct} product
   * @param {string} href
   * @param {string} currency
   */
  constructor(product, href, currency) {
    const price = el("p", { class: "price" });
    const range = [product, { ...product, price: product.highest_price }];
    showPrice(price, /** @type {Item[]} */ (/** @type {unknown} */ (range)), currency);
    const picture = product.picture ? el("img", { class: "picture", loading: "lazy", src: product.picture, alt: "" }) : el("div", { class: "picture" });
    this.node = el("li", { class: "front-row" }, picture, el("a", { class: "front-title", href }, product.title), price, this.#stock, this.#button);
  }

  /**
   * @param {Sale} sale
   * @param {FrontProduct} product
   */
  draw(sale, { stock, allotted }) {
    const isOver = stateOf(sale) === "ended";
    const action = actionOf(sale, stock);
    this.node.classList.toggle("gone", isOver || stock === 0);
    this.#stock.hidden = isOver;
    this.#bar.hidden = sale.mode === "draw";
    this.#bar.max = allotted;
    this.#bar.value = stock;
    setText(this.#left, stock ? stockLabel(sale, stock) : (text.sale.states.sold_out ?? ""));
    setText(this.#button, action ?? words.view);
    this.#button.classList.toggle("primary", Boolean(action));
  }
}

/**
 * What a shopper can do about a product now, if anything.
 * @param {Sale} sale
 * @param {number} stock
 */
function actionOf(sale, stock) {
  const phase = phaseOf(sale);
  if (phase === "entering") return words.enter;
  if (phase === "gathering") return words.join;
  if (phase !== "open" || stock === 0) return undefined;
  return sale.mode === "queue" ? words.join : words.buy;
}
