// One product in a sale's form, which folds out to a price, and perhaps units, for each variant.

import { el, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { controlOf, fieldRow, wholeInput } from "../kit/fields.js";
import { amount, moneyInput, parseMoney } from "../kit/money.js";
import { pictured } from "../kit/page.js";
import { words } from "./messages.js";

/**
 * @typedef {object} Row
 * @property {string} id of the variant
 * @property {number} listPrice
 * @property {number} stock
 * @property {HTMLInputElement} price
 * @property {HTMLInputElement} [units] only in a new sale
 * @property {HTMLElement} node
 */

/**
 * @param {{id: string, name: string, listPrice: number, stock: number}} variant
 * @param {number} price
 * @param {number | string} [units] left out for a stored item, whose stock is what it has left
 * @returns {Row}
 */
export function variantRow({ id, name, listPrice, stock }, price, units) {
  const priceField = moneyInput(words.fields.price, `price-${id}`, price);
  const unitsField = units === undefined ? undefined : wholeInput(words.fields.units, `units-${id}`, { value: units });
  const note = el("span", { class: "hint" }, (unitsField ? words.items.inStock : words.items.left)(amount(listPrice), count(stock)));
  const node = el("fieldset", {}, el("legend", {}, name, " ", note), fieldRow(priceField, unitsField));
  return { id, listPrice, stock, price: controlOf(priceField), units: unitsField && controlOf(unitsField), node };
}

/**
 * @param {{id: string, title: string, pictures: string[]}} product
 * @param {Row[]} rows
 * @param {HTMLElement} [remover]
 */
export function productRows({ id, title, pictures }, rows, remover) {
  const gist = el("span");
  const node = el("details", {}, el("summary", {}, pictured(pictures[0], el("strong", {}, title), gist)), el("div", { class: "stack" }, el("div", { class: "stack ruled" }, ...rows.map((row) => row.node)), remover));

  /** Sums the rows up beside the title. */
  function draw() {
    const offered = rows.filter(({ units }) => !units || units.value.trim());
    const prices = offered.flatMap(({ price }) => parseMoney(price.value) ?? []);
    const range = prices.length ? [...new Set([Math.min(...prices), Math.max(...prices)])].map(amount).join(" – ") : words.items.noPrice;
    const sum = offered.reduce((all, { units, stock }) => all + (units ? Number(units.value) || 0 : stock), 0);
    const summary = sum === 1 ? words.items.oneUnit(range) : words.items.units(range, count(sum));
    setText(gist, offered.length ? summary : words.items.leftOut);
  }

  node.addEventListener("input", draw);
  draw();
  return { id, title, rows, node, draw };
}
