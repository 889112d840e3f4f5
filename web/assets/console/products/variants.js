// A product's variants and their stock.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { checkbox, fieldRow, input, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { amount, moneyInput } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { badge, button, noted, pictured } from "../kit/page.js";
import { nameVariant } from "../kit/refusals.js";
import { table } from "../kit/table.js";
import { toast } from "../kit/toast.js";
import { words } from "./messages.js";
import { describeOptions, editOptions, OptionFields, optionNames, pictureField } from "./options.js";
import { giveawayBox, priced, priceOf } from "./price.js";

/** @typedef {import("../kit/form.js").Values} Values */

/** @param {{name: string, sku: string | null}} variant */
export const variantName = ({ name, sku }) => name || sku || words.variants.standard;

/**
 * @param {string} prefix of the fields' names
 * @param {OptionFields} options
 * @param {Variant} [variant] a stored one, whose stock changes only by adjustments
 */
export function variantFields(prefix, options, variant) {
  return el(
    "div",
    { class: "stack" },
    options.row(prefix, variant?.options.map(({ value }) => value)),
    fieldRow(
      input(words.variants.name, `${prefix}name`, { value: variant?.name, hint: words.variants.nameHint }),
      input(words.variants.sku, `${prefix}sku`, { value: variant?.sku ?? "", hint: words.variants.skuHint }),
      moneyInput(words.variants.price, `${prefix}price`, variant?.price),
      !variant && wholeInput(words.variants.stock, `${prefix}stock`, { value: 0 }),
    ),
  );
}

/**
 * @param {Values} values
 * @param {string} prefix
 * @param {OptionFields} fields
 * @param {boolean} hasOthers whether shoppers must tell it from other variants
 */
function described(values, prefix, fields, hasOthers) {
  const [name, sku, options] = [values.text(`${prefix}name`), values.text(`${prefix}sku`), fields.read(values, prefix)];
  if (hasOthers && !name && !sku && !options.length) throw fieldError(`${prefix}name`, words.variants.unnamed);
  return { name, sku, options, picture: values.text(`${prefix}picture`), price: priceOf(values, `${prefix}price`) };
}

/**
 * @param {Values} values
 * @param {string} prefix
 * @param {OptionFields} options
 * @param {boolean} hasOthers
 */
export function newVariant(values, prefix, options, hasOthers) {
  const variant = described(values, prefix, options, hasOthers);
  return { ...variant, ...priced(variant.price), stock: values.whole(`${prefix}stock`) };
}

/** @param {Product} product */
export function variantsPanel(product) {
  const path = `/admin/products/${product.id}`;
  const list = el("div", { tabindex: -1 });

  /**
   * @param {string} label
   * @param {(latest: Product) => Promise<boolean>} change gets the product with its present pictures and options
   */
  function changeButton(label, change) {
    const task = async () => {
      if (!(await change(await read(path)))) return;
      draw(await read(path));
      list.focus();
      toast(common.saved);
    };
    return can("manager") && button(label, task, "small");
  }

  /** @param {Product} latest */
  function draw({ variants }) {
    for (const variant of variants) nameVariant(variant.id, variantName(variant));
    /** @type {import("../kit/table.js").Column<Variant>[]} */
    const columns = [
      [words.variants.variant, variantCell],
      [words.variants.sku, ({ sku }) => sku],
      [words.variants.price, ({ price }) => amount(price), "number"],
      [words.variants.inStock, ({ stock }) => count(stock), "number"],
      [common.actions, (variant) => el("div", { class: "row" }, changeButton(words.variants.adjust, () => adjust(variant)), changeButton(common.edit, (latest) => edit(latest, variant))), "actions"],
    ];
    fill(list, table(columns, variants));
  }

  draw(product);
  const note = el("p", { class: "hint" }, words.variants.stockHint);
  return section(words.variants.title, list, el("div", { class: "row" }, changeButton(words.variants.add, add), changeButton(words.variants.options, editOptions), note));
}

/** @param {Variant} variant */
function variantCell(variant) {
  const name = el("div", { class: "row" }, el("strong", {}, variantName(variant)), variant.archived && badge("archived"));
  const options = describeOptions(variant.options);
  return variant.picture ? pictured(variant.picture, name, options) : noted(name, options);
}

/** @param {Product} product */
function add(product) {
  const create = postOnce(`/admin/products/${product.id}/variants`);
  const options = new OptionFields(optionNames(product));
  return ask({
    title: words.variants.addTitle,
    fields: [variantFields("", options), pictureField(product), giveawayBox()],
    action: words.variants.addAction,
    submit: (values) => create(newVariant(values, "", options, true)),
  });
}

/**
 * @param {Product} product
 * @param {Variant} variant
 */
function edit(product, variant) {
  const options = new OptionFields(optionNames(product));
  const hasOthers = product.variants.some(({ id, archived }) => id !== variant.id && !archived);
  const archived = checkbox(words.variants.archived, "archived", { checked: variant.archived, hint: words.variants.archivedHint });
  const save = editor(variant, {
    path: `/admin/variants/${variant.id}`,
    async reread() {
      /** @type {Product} */
      const { variants } = await read(`/admin/products/${variant.product_id}`);
      return variants.find(({ id }) => id === variant.id) ?? variant;
    },
    fieldsOf: ({ name, sku, price, archived, options, picture }) => ({ name, sku: sku ?? "", price, archived, options, picture }),
    bodyOf: (fields) => ({ ...fields, ...("price" in fields && priced(fields.price)) }),
    labels: { name: [words.variants.name], sku: [words.variants.sku], price: [words.variants.price, amount], archived: [words.variants.archived], options: [words.variants.options, describeOptions], picture: [words.variants.picture] },
  });
  return ask({
    title: words.variants.editTitle(variantName(variant)),
    fields: [variantFields("", options, variant), pictureField(product, variant.picture), giveawayBox(variant.price === 0), archived],
    action: words.variants.save,
    submit: (values) => save({ ...described(values, "", options, hasOthers && !values.checked("archived")), archived: values.checked("archived") }),
  });
}

/** @param {Variant} variant */
function adjust(variant) {
  const post = postOnce(`/admin/variants/${variant.id}/stock-adjustments`);
  return ask({
    title: words.variants.adjustTitle(variantName(variant)),
    fields: [input(words.variants.delta, "delta", { hint: words.variants.deltaHint(count(variant.stock)) })],
    action: words.variants.saveStock,
    async submit(values) {
      const delta = values.whole("delta");
      if (-delta > variant.stock) throw fieldError("delta", words.variants.tooFew(count(variant.stock)));
      await post({ delta });
    },
  });
}
