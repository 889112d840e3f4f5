// Choosing a product's variant, one option at a time, and a quantity. The choice survives the trip to sign in.

import { el, fill, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { TabStorage } from "../lib/tab-storage.js";
import { text } from "../messages.js";
import { field } from "../ui/parts.js";
import { itemOf, itemsOf, stockLabel, unitsFree } from "./state.js";

/** @typedef {{value: string, radio: HTMLInputElement, left: HTMLElement}} Value */
/** @typedef {{name: string, node: HTMLElement, list: HTMLElement, values: Value[]}} Group */

export class Chooser {
  #sale;
  #productId = "";
  /** @type {Group[]} */
  #groups = [];
  /** Whether the groups are the items' named options. Otherwise one group lists the items. */
  #named = false;
  #fieldsets = el("div", { class: "stack" });
  #quantity = el("input", { id: "quantity", type: "number", inputmode: "numeric", min: 1, required: true });
  #hasQuantity;
  /** @type {TabStorage<Record<string, {picked: string[], quantity: number}>>} by product */
  #stored;

  /**
   * @param {Sale} sale
   * @param {string} [productId] empty for none
   */
  constructor(sale, productId = sale.product_id) {
    this.#sale = sale;
    this.#stored = new TabStorage("choices", sale.id);
    this.#hasQuantity = sale.mode !== "draw" && sale.max_quantity > 1;
    const quantity = this.#hasQuantity && field(text.sale.quantity, this.#quantity, text.sale.limit(count(sale.max_quantity)));
    this.node = el("div", { class: "stack", onchange: () => this.#onChange() }, this.#fieldsets, quantity);
    this.open(productId);
  }

  /** @param {string} productId empty for none */
  open(productId) {
    this.#productId = productId;
    const items = itemsOf(this.#sale, productId);
    const kept = this.#stored.value?.[productId];
    this.#named = tellApart(items);
    const names = this.#named ? items[0].options.map(({ name }) => name) : [text.sale.variant];
    this.#groups = names.map((name) => {
      const list = el("div", { class: "options" });
      return { name, list, node: el("fieldset", {}, el("legend", {}, name), list), values: [] };
    });
    fill(this.#fieldsets, ...this.#groups.map(({ node }) => node));
    this.#addValues(items);
    // Only an option with a single value is chosen for the shopper.
    this.#pick(this.#groups.map(({ values }, i) => (values.length === 1 ? values[0].value : (kept?.picked[i] ?? ""))));
    this.#quantity.valueAsNumber = this.#hasQuantity ? Math.min(kept?.quantity || 1, this.#sale.max_quantity) : 1;
  }

  /**
   * Selects the variant that the shopper has entered for, waits for or ordered, if it is of the product on show.
   * @param {string} variantId
   */
  choose(variantId) {
    const item = itemOf(this.#sale, variantId);
    if (item?.product_id === this.#productId) this.#pick(this.#valuesOf(item));
  }

  /** @returns {Choice} with an empty variant until every option is chosen */
  get choice() {
    const complete = this.#productId && !this.missing;
    return { variant_id: (complete && this.items[0]?.variant_id) || "", quantity: this.#quantity.valueAsNumber };
  }

  /** The first option that is still to be chosen. */
  get missing() {
    return this.#groups[this.#picked.indexOf("")];
  }

  /** The items that fit what is chosen so far, which without a product is all of them. */
  get items() {
    return this.#productId ? this.#fitting(this.#picked) : this.#sale.items;
  }

  /** The picture that all the fitting items share, as those of one colour do. */
  get picture() {
    const pictures = new Set(this.items.map(({ picture }) => picture).filter(Boolean));
    return pictures.size === 1 && this.#picked.some(Boolean) ? [...pictures][0] : "";
  }

  /**
   * A value that sells out stays chosen: another size is never bought in its place.
   * @param {Sale} sale
   */
  draw(sale) {
    this.#sale = sale;
    const items = itemsOf(sale, this.#productId);
    if (tellApart(items) !== this.#named) this.open(this.#productId);
    this.#addValues(items);
    const picked = this.#picked;
    this.#groups.forEach(({ node, values }, i) => {
      node.hidden = values.length === 1 && !this.#named;
      // Only earlier options narrow a later one, so that a chosen size never locks the colours.
      for (const { value, radio, left } of values) {
        const fitting = this.#fitting([...picked.slice(0, i), value]);
        const stock = unitsFree(fitting);
        radio.disabled = fitting.length === 0 || (stock === 0 && !radio.checked && !sale.waitlist);
        setText(left, stock > 0 ? stockLabel(sale, stock) : fitting.length > 0 ? (text.sale.states.sold_out ?? "") : text.sale.notOffered);
      }
    });
    this.#fieldsets.hidden = this.#groups.every(({ node }) => node.hidden);
    this.node.hidden = !this.#productId || (this.#fieldsets.hidden && !this.#hasQuantity);
    const stock = unitsFree(this.items);
    this.#quantity.max = String(Math.max(1, Math.min(sale.max_quantity, stock)));
    this.#quantity.disabled = stock === 0 || !this.#productId;
  }

  get #picked() {
    return this.#groups.map(({ values }) => values.find(({ radio }) => radio.checked)?.value ?? "");
  }

  /** @param {string[]} picked */
  #pick(picked) {
    this.#groups.forEach(({ values }, i) => values.forEach(({ value, radio }) => (radio.checked = value === picked[i])));
  }

  #onChange() {
    // A size that the new colour does not come in is let go.
    const picked = this.#picked;
    for (const i of picked.keys()) if (this.#fitting(picked.slice(0, i + 1)).length === 0) picked[i] = "";
    this.#pick(picked);
    this.#stored.value = { ...this.#stored.value, [this.#productId]: { picked, quantity: this.#quantity.valueAsNumber } };
  }

  /** @param {string[]} picked */
  #fitting(picked) {
    return itemsOf(this.#sale, this.#productId).filter((item) => this.#valuesOf(item).every((value, i) => !picked[i] || value === picked[i]));
  }

  /** @param {Item} item */
  #valuesOf(item) {
    return this.#named ? item.options.map(({ value }) => value) : [item.variant_id];
  }

  /**
   * A running sale can gain a variant. Its values go last, so that no other moves.
   * @param {Item[]} items
   */
  #addValues(items) {
    for (const item of items) {
      this.#valuesOf(item).forEach((value, i) => {
        const { values, list } = this.#groups[i];
        if (values.some((known) => known.value === value)) return;
        const radio = el("input", { class: "unseen", type: "radio", name: this.#named ? `option${i}` : "variant", value });
        const left = el("small");
        values.push({ value, radio, left });
        list.append(el("label", { class: "option" }, radio, el("span", {}, this.#named ? value : item.name || item.sku), left));
      });
    }
  }
}

/**
 * Whether all the items have the same named options, and differ in their values.
 * @param {Item[]} items
 */
function tellApart(items) {
  /** @param {"name" | "value"} part */
  const kinds = (part) => new Set(items.map(({ options }) => JSON.stringify(options.map((option) => option[part])))).size;
  return items[0]?.options.length > 0 && kinds("name") === 1 && kinds("value") === items.length;
}
