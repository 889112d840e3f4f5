// What a sale offers: its products, with a price and units for each variant.

import { el, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { fieldRow } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { typedMoney } from "../kit/money.js";
import { button } from "../kit/page.js";
import { nameVariant } from "../kit/refusals.js";
import { fullName } from "../kit/sale-tabs.js";
import { toast } from "../kit/toast.js";
import { currentVariants } from "../products/finder.js";
import { giveawayBox, priced, priceOf } from "../products/price.js";
import { variantName } from "../products/variants.js";
import { discountField, unitsField } from "./for-all.js";
import { words } from "./messages.js";
import { naming } from "./naming.js";
import { askForTable } from "./paste.js";
import { maxProducts, picker } from "./picker.js";
import { productRows, variantRow } from "./product-rows.js";

/** @typedef {import("../kit/form.js").Values} Values */
/** @typedef {import("./paste.js").GivenItem} GivenItem */
/** @typedef {import("./product-rows.js").Row} Row */
/** @typedef {ReturnType<typeof productRows>} Entry */

const tooMany = words.items.tooMany(count(maxProducts));

/** The products and items of a sale that is being made. */
export class NewItems {
  /** @type {Map<string, Entry>} */
  #chosen = new Map();
  #list = el("div", { class: "scroller chosen", tabindex: -1 });
  #total = el("p", { class: "hint", role: "status" });
  #discount = discountField(() => this.#setAll((row) => this.#discounted(row)));
  #units = unitsField(() => this.#setAll((row) => this.#allotted(row)));
  #picker = picker(this, button(words.pasteTable, () => askForTable((products, items) => this.#paste(products, items)), "small"));
  #naming;

  /**
   * @param {Product[]} products those that it starts with
   * @param {Sale} [copied]
   */
  constructor(products, copied) {
    this.#naming = naming(copied);
    const hint = el("p", { class: "hint" }, words.items.hint);
    const giveaway = giveawayBox(copied?.items.some(({ price }) => price === 0));
    this.nodes = [
      section(words.items.products, ...this.#picker.nodes),
      section(words.items.prices, fieldRow(this.#discount.node, this.#units.node), this.#total, this.#list, hint, giveaway),
      section(words.items.onPages, ...this.#naming.nodes),
    ];
    if (copied) this.#take(products, copied.items.map((item) => ({ ...item, stock: item.allotted })));
    else this.add(products);
  }

  /** @param {string} id */
  has(id) {
    return this.#chosen.has(id);
  }

  /** @param {Product[]} products */
  add(products) {
    if (this.#fits(products)) for (const product of products) this.#enter(product, true);
    else toast(common.sentences(tooMany, words.items.noneAdded), "error");
    this.#draw();
  }

  /** @param {string} id */
  remove(id) {
    this.#chosen.get(id)?.node.remove();
    this.#chosen.delete(id);
    this.#draw();
  }

  /** @param {Values} values */
  read(values) {
    const offered = (/** @type {Entry} */ { rows }) => rows.filter(({ units }) => units?.value.trim());
    const entries = [...this.#chosen.values()];
    const items = entries.flatMap(offered).map((row) => newItem(values, row));
    if (!entries.length) throw fieldError("", words.items.chooseOne);
    if (!items.some(({ stock }) => stock > 0)) throw fieldError(`units-${entries[0].rows[0].id}`, words.items.giveUnits);
    const named = this.#naming.read(values);
    if (!entries.some((entry) => entry.id === named.product_id && offered(entry).length)) throw fieldError("product_id", words.items.leadWithoutUnits);
    return { ...named, items };
  }

  /** @param {Values} values */
  prices(values) {
    return this.read(values).items;
  }

  /** @param {Product[]} products */
  #fits(products) {
    return new Set([...this.#chosen.keys(), ...products.map(({ id }) => id)]).size <= maxProducts;
  }

  /**
   * @param {Product} product
   * @param {boolean} withUnits whether each variant starts with units
   */
  #enter(product, withUnits) {
    if (this.has(product.id) || product.archived || !currentVariants(product).length) return;
    const rows = currentVariants(product).map((variant) => {
      nameVariant(variant.id, fullName(product, variant));
      const row = variantRow({ ...variant, name: variantName(variant), listPrice: variant.price }, variant.price, (withUnits && variant.stock) || "");
      this.#discounted(row);
      if (withUnits) this.#allotted(row);
      return row;
    });
    const remove = async () => {
      this.remove(product.id);
      this.#list.focus();
    };
    const entry = productRows(product, rows, button(words.items.remove, remove, "small"));
    // One product shows its rows, and a list of them stays short.
    if (this.#chosen.size === 1) this.#list.querySelector("details")?.removeAttribute("open");
    entry.node.open = !this.#chosen.size;
    this.#chosen.set(product.id, entry);
    this.#list.append(entry.node);
  }

  /**
   * @param {Product[]} products
   * @param {GivenItem[]} items
   */
  #paste(products, items) {
    if (!this.#fits(products)) throw fieldError("table", tooMany);
    this.#take(products, items);
  }

  /**
   * Adds products, of which only the given variants get units.
   * @param {Product[]} products
   * @param {GivenItem[]} items
   */
  #take(products, items) {
    for (const product of products) this.#enter(product, false);
    const given = new Map(items.map((item) => [item.variant_id, item]));
    this.#setAll((row) => {
      const item = given.get(row.id);
      if (!item || !row.units) return;
      row.price.value = typedMoney(item.price);
      row.units.value = String(item.stock);
    });
    this.#draw();
  }

  /** @param {Row} row */
  #discounted({ price, listPrice }) {
    price.value = this.#discount.priceFor(listPrice) ?? price.value;
  }

  /** @param {Row} row */
  #allotted({ units, stock }) {
    if (units) units.value = this.#units.unitsFor(stock) ?? units.value;
  }

  /** @param {(row: Row) => void} set */
  #setAll(set) {
    setAll([...this.#chosen.values()], set);
  }

  #draw() {
    setText(this.#total, this.#chosen.size ? words.items.chosen(count(this.#chosen.size)) : words.items.noneChosen);
    this.#naming.draw([...this.#chosen.values()]);
    this.#picker.draw();
  }
}

/**
 * @param {Entry[]} entries
 * @param {(row: Row) => void} set
 */
function setAll(entries, set) {
  for (const { rows, draw } of entries) {
    rows.forEach(set);
    draw();
  }
}

/**
 * @param {Values} values
 * @param {{id: string, stock: number}} variant
 */
export function newItem(values, { id, stock: most }) {
  const price = priceOf(values, `price-${id}`);
  const stock = values.whole(`units-${id}`);
  if (stock < 0 || stock > most) throw fieldError(`units-${id}`, words.items.overStock(count(most)));
  return { variant_id: id, stock, ...priced(price) };
}

/** @param {Sale} sale */
export function storedItems(sale) {
  const entries = sale.products.map((product) => {
    const items = sale.items.filter((item) => item.product_id === product.id);
    return productRows(product, items.map((item) => variantRow({ id: item.variant_id, name: variantName(item), listPrice: item.list_price, stock: item.stock }, item.price)));
  });
  entries[0].node.open = entries.length === 1;
  const discount = discountField(() => setAll(entries, ({ price, listPrice }) => (price.value = discount.priceFor(listPrice) ?? price.value)));
  const named = naming(sale);
  named.draw(sale.products);
  const prices = section(
    words.items.prices,
    sale.items.length > 1 && fieldRow(discount.node),
    el("div", { class: "scroller chosen" }, ...entries.map(({ node }) => node)),
    el("p", { class: "hint" }, words.items.storedHint),
    giveawayBox(sale.items.some(({ price }) => price === 0)),
  );

  /** @param {Values} values */
  function read(values) {
    return { ...named.read(values), ...Object.fromEntries(sale.items.map(({ variant_id: id }) => [`price-${id}`, priceOf(values, `price-${id}`)])) };
  }

  return {
    nodes: [prices, section(words.items.onPages, ...named.nodes)],
    read,
    /** @param {Values} values */
    prices: (values) => sale.items.map(({ variant_id: id }) => ({ price: priceOf(values, `price-${id}`) })),
  };
}
