// The named options by which shoppers choose a variant, such as its colour and its size, and the picture that it shows.

import { el } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { controlOf, fieldRow, input, select } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { sendSurely } from "../kit/once.js";
import { pictured } from "../kit/page.js";
import { currentVariants } from "./finder.js";
import { words } from "./messages.js";

/** @typedef {import("../kit/form.js").Values} Values */

const maxOptions = 3;

/** @param {Product} product */
export const optionNames = (product) => currentVariants(product).find(({ options }) => options.length)?.options.map(({ name }) => name) ?? [];

/** @param {Variant["options"]} options */
export const describeOptions = (options) => options.map(({ name, value }) => `${name}: ${value}`).join(", ");

/** The options' names, with the fields for each variant's values, which follow the names as they are typed. */
export class OptionFields {
  /** @type {HTMLElement[]} */
  #rows = [];

  /** @param {string[]} names */
  constructor(names) {
    this.names = names;
    const hint = words.options.hint;
    this.node = input(words.variants.options, "option_names", { value: names.join(", "), hint, oninput: () => this.#rename() });
  }

  #rename() {
    this.names = controlOf(this.node).value.split(/[,，]/).map((name) => name.trim()).filter(Boolean);
    for (const row of this.#rows) this.#label(row);
  }

  /** @param {HTMLElement} row */
  #label(row) {
    row.hidden = !this.names.length;
    row.querySelectorAll(".field").forEach((field, i) => {
      field.toggleAttribute("hidden", i >= this.names.length);
      field.querySelector("label")?.replaceChildren(this.names[i] ?? "");
    });
  }

  /**
   * @param {string} prefix of the fields' names
   * @param {string[]} [values]
   */
  row(prefix, values = []) {
    const row = fieldRow(...Array.from({ length: maxOptions }, (_, i) => input("", `${prefix}options[${i}].value`, { value: values[i] })));
    this.#rows.push(row);
    this.#label(row);
    return row;
  }

  /**
   * A variant whose values are all blank has no options.
   * @param {Values} values
   * @param {string} prefix
   */
  read(values, prefix) {
    if (this.names.length > maxOptions) throw fieldError("option_names", words.options.tooMany);
    if (new Set(this.names.map((name) => name.toLowerCase())).size < this.names.length) throw fieldError("option_names", words.options.repeated);
    const options = this.names.map((name, i) => ({ name, value: values.text(`${prefix}options[${i}].value`) }));
    return options.some(({ value }) => value) ? options : [];
  }
}

/**
 * @param {Product} product
 * @param {string} [chosen]
 */
export function pictureField({ pictures }, chosen = "") {
  if (!pictures.length) return null;
  /** @type {[string, string][]} */
  const choices = pictures.map((address, i) => [address, words.pictures.numbered(String(i + 1))]);
  const field = select(words.variants.picture, "picture", [["", words.options.mainPicture], ...choices], { value: chosen });
  const node = pictured(chosen || pictures[0], field);
  field.addEventListener("change", () => node.querySelector("img")?.setAttribute("src", controlOf(field).value || pictures[0]));
  return node;
}

/**
 * Edits all the variants' options together, since they must keep the same names.
 * @param {Product} product
 */
export function editOptions(product) {
  const fields = new OptionFields(optionNames(product));
  const variants = currentVariants(product);
  const prefix = (/** @type {number} */ i) => `variant_options[${i}].`;
  const rows = variants.map(({ name, sku, options }, i) => {
    // A name such as "Red / M" was most likely made of such values.
    const values = options.length ? options.map(({ value }) => value) : name.split(" / ");
    return el("fieldset", {}, el("legend", {}, name || sku || words.variants.standard), fields.row(prefix(i), values));
  });
  const list = el("div", { class: "stack", hidden: !fields.names.length }, ...rows);
  fields.node.addEventListener("input", () => (list.hidden = !fields.names.length));
  return ask({
    title: words.options.title,
    fields: [fields.node, list],
    action: words.options.save,
    submit: (values) =>
      sendSurely("PATCH", `/admin/products/${product.id}`, {
        variant_options: variants.map(({ id }, i) => ({ variant_id: id, options: fields.read(values, prefix(i)) })),
        expected: { variant_options: variants.map(({ id, options }) => ({ variant_id: id, options })) },
      }),
  });
}
