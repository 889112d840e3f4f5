// The products of a sale, a compact row to each.

import { el, setText } from "../lib/dom.js";
import { stage } from "../lib/stage.js";
import { text } from "../messages.js";
import { picture } from "../ui/parts.js";
import { showPrice } from "./price.js";
import { itemsOf, phaseOf, stockLabel, unitsFree } from "./state.js";

/** More than fill a screen. Adding the rest a draw at a time keeps a slow phone answering taps. */
const rowsPerDraw = 25;

/**
 * @typedef {object} Marks
 * @property {Set<string>} ordered the products of the shopper's live orders
 * @property {(string | undefined)[]} [wished] the product of each wish, while the shopper can make wishes
 */

export class Rows {
  node = el("ul", { class: "goods", tabindex: -1, "aria-label": text.sale.products });
  /** @type {Map<string, ReturnType<typeof row>>} */
  #rows = new Map();

  /**
   * @param {Sale} sale
   * @param {Marks} [marks]
   */
  draw(sale, marks) {
    // A product that the sale gains goes last, so that no other moves.
    for (const product of sale.products.filter(({ id }) => !this.#rows.has(id)).slice(0, rowsPerDraw)) {
      const added = row(product);
      this.#rows.set(product.id, added);
      this.node.append(added.node);
    }
    const phase = phaseOf(sale);
    for (const [id, { draw }] of this.#rows) {
      const wish = marks?.wished && (marks.wished.includes(id) ? "wished" : "wish");
      draw(sale, phase, marks?.ordered.has(id) ? "ordered" : wish);
    }
  }
}

/** @param {Sale["products"][number]} product */
function row({ id, title, pictures }) {
  const price = el("p", { class: "price" });
  const progress = el("progress", { "aria-hidden": "true" });
  const left = el("span");
  const button = el("span", { class: "button" });
  const about = el("div", {}, el("h2", {}, title), price, el("p", { class: "stock" }, progress, left));
  const node = el("li", {}, el("a", { href: `${stage.page}?product=${id}`, "data-product": id }, picture(pictures[0], "lazy"), about, button));
  /** @type {unknown[]} */
  let shown = [];

  /**
   * @param {Sale} sale
   * @param {string} phase
   * @param {"ordered" | "wish" | "wished" | undefined} mark
   */
  function draw(sale, phase, mark) {
    const items = itemsOf(sale, id);
    const inputs = [phase, mark, sale.waitlist, ...items];
    if (items.length === 0 || inputs.every((input, i) => input === shown[i])) return;
    shown = inputs;
    const free = unitsFree(items);
    showPrice(price, items, sale.currency);
    progress.max = items.reduce((sum, item) => sum + item.allotted, 0) || 1;
    progress.value = free;
    setText(left, stockLabel(sale, free));
    const action = mark === "wish" && free === 0 && !sale.waitlist ? "gone" : (mark ?? actionOf(sale, phase, free));
    setText(button, text.sale.rowActions[action]);
    button.classList.toggle("primary", ["buy", "enter", "wish"].includes(action));
  }

  return { node, draw };
}

/**
 * @param {Sale} sale
 * @param {string} phase
 * @param {number} free
 */
function actionOf(sale, phase, free) {
  if (phase === "entering") return "enter";
  if (!["open", "sold_out", "waitlist"].includes(phase)) return "view";
  if (free > 0) return "buy";
  return sale.waitlist ? "wait" : "gone";
}
