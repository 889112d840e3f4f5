import { el, fill } from "../lib/dom.js";
import { money, percent } from "../lib/format.js";
import { text } from "../messages.js";

/**
 * Shows the lowest price among the items, and what it saves.
 * @param {HTMLElement} node
 * @param {Item[]} items
 * @param {string} currency
 */
export function showPrice(node, items, currency) {
  const { price, list_price: listPrice } = items.reduce((low, item) => (item.price < low.price ? item : low));
  // Rounded down, so that it never promises more than it gives.
  const saving = Math.floor((100 * (listPrice - price)) / listPrice);
  const wasLabel = el("span", { class: "unseen" }, `${text.price.was} `);
  fill(
    node,
    items.some((item) => item.price > price) && el("span", { class: "hint" }, text.price.from),
    el("strong", {}, money(price, currency)),
    listPrice > price && el("s", {}, wasLabel, money(listPrice, currency)),
    saving > 0 && el("span", { class: "saving" }, text.price.off(percent(saving))),
  );
}
