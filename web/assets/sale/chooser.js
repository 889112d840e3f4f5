// Choosing a variant and a quantity. The choice survives the trip to sign in.

import { el, fill, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { TabStorage } from "../lib/tab-storage.js";
import { text } from "../messages.js";
import { field } from "../ui/parts.js";
import { freeUnits, stockLabel } from "./state.js";

export class Chooser {
  #options;
  #list = el("div", { class: "options" });
  #variants = el("fieldset", {}, el("legend", {}, text.sale.variant), this.#list);
  #hasQuantity;
  #quantity = el("input", { id: "quantity", type: "number", inputmode: "numeric", min: 1, required: true });

  /** @param {Sale} sale */
  constructor(sale) {
    /** @type {TabStorage<Choice>} */
    const stored = new TabStorage("choice", sale.id);
    const remembered = sale.items.find((item) => item.variant_id === stored.value?.variant_id);
    const first = remembered ?? sale.items.find((item) => item.stock > 0) ?? sale.items[0];
    this.#options = sale.items.map((item) => option(item, item === first));
    const most = sale.mode === "draw" ? 1 : sale.max_quantity;
    this.#quantity.valueAsNumber = Math.min(stored.value?.quantity || 1, most);
    this.#hasQuantity = most > 1;

    fill(this.#list, ...this.#options.map(({ node }) => node));
    const quantity = this.#hasQuantity && field(text.sale.quantity, this.#quantity, text.sale.limit(count(most)));
    this.node = el("div", { class: "stack", onchange: () => (stored.value = this.choice) }, this.#variants, quantity);
  }

  /**
   * Selects the variant that the shopper has entered for, waits for or ordered.
   * @param {string} variantId
   */
  choose(variantId) {
    for (const { radio } of this.#options) if (radio.value === variantId) radio.checked = true;
  }

  /** @returns {Choice} */
  get choice() {
    const { radio } = this.#options.find((option) => option.radio.checked) ?? this.#options[0];
    return { variant_id: radio.value, quantity: this.#quantity.valueAsNumber };
  }

  /**
   * A variant that sells out stays chosen: another size is never bought in its place.
   * @param {Sale} sale
   */
  draw(sale) {
    // A running sale can gain a variant. It goes last, so that no other moves.
    for (const item of sale.items.filter(({ variant_id: id }) => !this.#options.some(({ radio }) => radio.value === id))) {
      const added = option(item, false);
      this.#options.push(added);
      this.#list.append(added.node);
    }
    this.#variants.hidden = this.#options.length === 1;
    this.node.hidden = this.#variants.hidden && !this.#hasQuantity;
    for (const { radio, left } of this.#options) {
      const stock = freeUnits(sale, radio.value);
      radio.disabled = stock === 0 && !radio.checked && !sale.waitlist;
      setText(left, stock > 0 ? stockLabel(sale, stock) : (text.sale.states.sold_out ?? ""));
      if (!radio.checked) continue;
      this.#quantity.max = String(Math.max(1, Math.min(sale.max_quantity, stock)));
      this.#quantity.disabled = stock === 0;
    }
  }
}

/**
 * @param {Item} item
 * @param {boolean} checked
 */
function option(item, checked) {
  const radio = el("input", { class: "unseen", type: "radio", name: "variant", value: item.variant_id, checked });
  const left = el("small");
  return { radio, left, node: el("label", { class: "option" }, radio, el("span", {}, item.name || item.sku), left) };
}
