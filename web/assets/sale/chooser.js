// Choosing a variant and a quantity. The choice survives the trip to sign in.

import { el, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { TabStorage } from "../lib/tab-storage.js";
import { text } from "../messages.js";
import { field } from "../ui/parts.js";
import { freeUnits, stockLabel } from "./state.js";

export class Chooser {
  #options;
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

    const legend = el("legend", {}, text.sale.variant);
    const options = el("div", { class: "options" }, ...this.#options.map(({ node }) => node));
    this.node = el(
      "div",
      {
        class: "stack",
        hidden: sale.items.length === 1 && most === 1,
        onchange: () => (stored.value = this.choice),
      },
      sale.items.length > 1 && el("fieldset", {}, legend, options),
      most > 1 && field(text.sale.quantity, this.#quantity, text.sale.limit(count(most))),
    );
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
    for (const { radio, left } of this.#options) {
      const stock = freeUnits(sale, radio.value);
      radio.disabled = stock === 0 && !radio.checked && !sale.waitlist;
      setText(left, stock > 0 ? stockLabel(sale, stock) : (text.sale.states.sold_out ?? ""));
      if (radio.checked) this.#quantity.max = String(Math.max(1, Math.min(sale.max_quantity, stock)));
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
