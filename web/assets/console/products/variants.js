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
import { amount, moneyInput } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { badge, button, noted, pictured } from "../kit/page.js";
import { nameVariant } from "../kit/refusals.js";
import { table } from "../kit/table.js";
import { toast } from "../kit/toast.js";
import { describeOptions, editOptions, OptionFields, optionNames, pictureField } from "./options.js";
import { giveawayBox, priced, priceOf } from "./price.js";

/** @typedef {import("../kit/form.js").Values} Values */

/** @param {{name: string, sku: string | null}} variant */
export const variantName = ({ name, sku }) => name || sku || "Standard";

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
      input("Name", `${prefix}name`, { value: variant?.name, hint: "Optional if it has options, or is the only variant." }),
      input("SKU", `${prefix}sku`, { value: variant?.sku ?? "", hint: "Optional." }),
      moneyInput("Price", `${prefix}price`, variant?.price),
      !variant && wholeInput("Stock", `${prefix}stock`, { value: 0 }),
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
  if (hasOthers && !name && !sku && !options.length) throw fieldError(`${prefix}name`, "Give it a name, by which shoppers can tell it from the other variants.");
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
      toast("Saved.");
    };
    return can("manager") && button(label, task, "small");
  }

  /** @param {Product} latest */
  function draw({ variants }) {
    for (const variant of variants) nameVariant(variant.id, variantName(variant));
    /** @type {import("../kit/table.js").Column<Variant>[]} */
    const columns = [
      ["Variant", variantCell],
      ["SKU", ({ sku }) => sku],
      ["Price", ({ price }) => amount(price), "number"],
      ["In stock", ({ stock }) => count(stock), "number"],
      ["Actions", (variant) => el("div", { class: "row" }, changeButton("Adjust stock", () => adjust(variant)), changeButton("Edit", (latest) => edit(latest, variant))), "actions"],
    ];
    fill(list, table(columns, variants));
  }

  draw(product);
  const note = el("p", { class: "hint" }, "Stock counts the units that are in no sale.");
  return section("Variants", list, el("div", { class: "row" }, changeButton("Add a variant", add), changeButton("Options", editOptions), note));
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
    title: "New variant",
    fields: [variantFields("", options), pictureField(product), giveawayBox()],
    action: "Add variant",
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
  const archived = checkbox("Archived", "archived", { checked: variant.archived, hint: "Left out of new sales." });
  const save = editor(variant, {
    path: `/admin/variants/${variant.id}`,
    async reread() {
      /** @type {Product} */
      const { variants } = await read(`/admin/products/${variant.product_id}`);
      return variants.find(({ id }) => id === variant.id) ?? variant;
    },
    fieldsOf: ({ name, sku, price, archived, options, picture }) => ({ name, sku: sku ?? "", price, archived, options, picture }),
    bodyOf: (fields) => ({ ...fields, ...("price" in fields && priced(fields.price)) }),
    labels: { name: ["Name"], sku: ["SKU"], price: ["Price", amount], archived: ["Archived"], options: ["Options", describeOptions], picture: ["Picture"] },
  });
  return ask({
    title: `Edit ${variantName(variant)}`,
    fields: [variantFields("", options, variant), pictureField(product, variant.picture), giveawayBox(variant.price === 0), archived],
    action: "Save variant",
    submit: (values) => save({ ...described(values, "", options, hasOthers && !values.checked("archived")), archived: values.checked("archived") }),
  });
}

/** @param {Variant} variant */
function adjust(variant) {
  const post = postOnce(`/admin/variants/${variant.id}/stock-adjustments`);
  return ask({
    title: `Adjust the stock of ${variantName(variant)}`,
    fields: [input("Units to add", "delta", { hint: `${count(variant.stock)} in stock. A minus sign takes units away.` })],
    action: "Save stock",
    async submit(values) {
      const delta = values.whole("delta");
      if (-delta > variant.stock) throw fieldError("delta", `Only ${count(variant.stock)} can be taken away.`);
      await post({ delta });
    },
  });
}
