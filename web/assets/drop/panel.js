import { el, fill, setText } from "../lib/dom.js";
import { itemOf, itemsOf, productOf } from "../sale/state.js";

/** @typedef {[label: string, value: string | false | null | undefined]} Fact one without a value is left out */

/** A heading, some facts and a note. It can be drawn at every tick, and changes only what differs. */
export class Panel {
  #title = el("h2", { "aria-live": "polite" });
  #facts = el("dl", { class: "facts" });
  #note = el("p", { class: "muted" });
  #shown = "";
  node = el("section", { class: "panel stack" }, this.#title, this.#facts, this.#note);

  /**
   * @param {string} title
   * @param {string} note
   * @param {Fact[]} [facts]
   */
  show(title, note, facts = []) {
    const known = facts.filter(([, value]) => value);
    setText(this.#title, title);
    setText(this.#note, note);
    this.#note.hidden = !note;
    this.#facts.hidden = known.length === 0;
    if (this.#shown === String(known)) return;
    this.#shown = String(known);
    fill(this.#facts, ...known.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value))));
  }
}

/**
 * Tells a variant from the others in its sale, if there are any.
 * @param {Sale} sale
 * @param {string} variantId
 */
export function optionName(sale, variantId) {
  const item = itemOf(sale, variantId);
  if (!item) return "";
  const product = sale.products.length > 1 && productOf(sale, item.product_id)?.title;
  return [product, itemsOf(sale, item.product_id).length > 1 && (item.name || item.sku)].filter(Boolean).join(" · ");
}
