// The front page. The server has drawn the cards; this adds what changes.

import { read } from "../lib/api.js";
import { now, startClock, tick } from "../lib/clock.js";
import { el, find, setText } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { text } from "../messages.js";
import { showPrice } from "../sale/price.js";
import { nextDeadline, showState, stateOf, stockLabel, unitsLeft } from "../sale/state.js";
import { watchSales } from "../sale/watch.js";

/** What can be bought comes first. */
const stateOrder = ["open", "paused", "upcoming", "sold_out", "ended"];

/** @param {HTMLElement} main */
export async function render(main) {
  const list = find(main, "[data-cards]");
  main.prepend(el("div", { class: "intro hero" }, el("h1", {}, text.list.title), el("p", {}, text.list.lead)));
  /** @type {[List<Sale>, void]} */
  const [{ data: sales }] = await Promise.all([read("/sales"), startClock()]);

  sales.sort((a, b) => stateOrder.indexOf(stateOf(a)) - stateOrder.indexOf(stateOf(b)));
  /** @type {Map<string, Card>} */
  const cards = new Map();
  for (const sale of sales) {
    const node = list.querySelector(`a[href="/sales/${CSS.escape(sale.id)}"]`)?.closest("li");
    if (node) cards.set(sale.id, new Card(node, sale));
  }
  list.replaceChildren(...[...cards.values()].map((card) => card.node));
  if (cards.size === 0) {
    list.replaceWith(el("div", { class: "empty" }, el("h2", {}, text.list.emptyTitle), el("p", {}, text.list.empty)));
  }

  watchSales((latest) => latest.forEach((sale) => cards.get(sale.id)?.update(sale)));
  tick(list, () => cards.forEach((card) => card.draw()));
}

class Card {
  #badge = el("span", { class: "badge" });
  #time = el("span");
  #stock = el("span");
  #sale;

  /**
   * @param {HTMLElement} node
   * @param {Sale} sale
   */
  constructor(node, sale) {
    this.node = node;
    this.#sale = sale;
    node.append(this.#badge, el("p", { class: "spread hint" }, this.#time, this.#stock));
    this.update(sale);
  }

  /** @param {Sale} sale */
  update(sale) {
    this.#sale = sale;
    showPrice(find(this.node, "[data-price]"), sale.items, sale.currency);
  }

  draw() {
    const state = stateOf(this.#sale);
    const deadline = nextDeadline(this.#sale);
    this.node.dataset.state = state;
    showState(this.#badge, this.#sale);
    setText(this.#time, deadline ? `${deadline.label} ${timer(deadline.at - now())}` : "");
    setText(this.#stock, deadline ? stockLabel(this.#sale, unitsLeft(this.#sale)) : "");
  }
}
