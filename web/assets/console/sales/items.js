// What a sale offers: a price and units for each variant.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { fieldRow, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { amount, moneyInput } from "../kit/money.js";
import { nameVariant } from "../kit/refusals.js";
import { currentVariants } from "../products/finder.js";
import { giveawayBox, priced, priceOf } from "../products/price.js";
import { variantName } from "../products/variants.js";

/** @typedef {import("../kit/form.js").Values} Values */

/**
 * @param {Product} product
 * @param {Sale} [copied]
 */
export function newItems(product, copied) {
  const variants = currentVariants(product);
  const rows = variants.map((variant) => {
    nameVariant(variant.id, variantName(variant));
    const item = copied?.items.find(({ variant_id: id }) => id === variant.id);
    return row(
      variantName(variant),
      `${amount(variant.price)} · ${count(variant.stock)} in stock`,
      moneyInput("Sale price", `price-${variant.id}`, (item ?? variant).price),
      wholeInput("Units", `units-${variant.id}`, { value: copied ? (item?.allotted ?? "") : variant.stock || "" }),
    );
  });

  /** @param {Values} values */
  function read(values) {
    const items = variants.filter(({ id }) => values.text(`units-${id}`)).map((variant) => newItem(values, variant));
    if (!items.some(({ stock }) => stock > 0)) throw fieldError(`units-${variants[0]?.id}`, "Give at least one variant some units.");
    return { items };
  }

  return { node: panel("Units come out of stock, and those unsold go back. Leave Units empty to leave a variant out.", rows, copied), read };
}

/**
 * @param {Values} values
 * @param {Variant} variant
 */
export function newItem(values, { id, stock: most }) {
  const price = priceOf(values, `price-${id}`);
  const stock = values.whole(`units-${id}`);
  if (stock < 0 || stock > most) throw fieldError(`units-${id}`, `Enter 0 to ${count(most)}, which is all there is in stock.`);
  return { variant_id: id, stock, ...priced(price) };
}

/** @param {Sale} sale */
export function storedItems(sale) {
  const rows = sale.items.map((item) =>
    row(variantName(item), `${amount(item.list_price)} · ${count(item.stock)} left`, moneyInput("Sale price", `price-${item.variant_id}`, item.price)),
  );
  /** @param {Values} values */
  const read = (values) => Object.fromEntries(sale.items.map(({ variant_id: id }) => [`price-${id}`, priceOf(values, `price-${id}`)]));
  return { node: panel("Orders already placed keep their prices. Units and variants are added on the Live tab.", rows, sale), read };
}

/**
 * @param {string} name
 * @param {string} note
 * @param {...HTMLElement} fields
 */
function row(name, note, ...fields) {
  return el("fieldset", {}, el("legend", {}, name, " ", el("span", { class: "hint" }, note)), fieldRow(...fields));
}

/**
 * @param {string} lead
 * @param {HTMLElement[]} rows
 * @param {Sale} [model]
 */
function panel(lead, rows, model) {
  const giveaway = giveawayBox(model?.items.some(({ price }) => price === 0));
  return section("Prices and units", el("p", { class: "hint" }, lead), el("div", { class: "stack ruled" }, ...rows), giveaway);
}
