// Labelled controls. Each is named after the API's field, so that a refusal's `field` can be shown beside it.

import { countries } from "../../lib/countries.js";
import { el } from "../../lib/dom.js";
import { field } from "../../ui/parts.js";
import { common } from "./messages.js";

/** @typedef {import("../../lib/dom.js").Attributes & {hint?: string}} Options the control's attributes, and a line under it */

let lastId = 0;

/**
 * @param {string} label
 * @param {string} name
 * @param {Options} [options]
 */
export function input(label, name, { hint, ...attributes } = {}) {
  return field(label, el("input", { id: `field-${++lastId}`, name, autocomplete: "off", ...attributes }), hint);
}

/**
 * An input for a whole number, to be read with `Values.whole`.
 * @param {string} label
 * @param {string} name
 * @param {Options} [options]
 */
export const wholeInput = (label, name, options) => input(label, name, { inputmode: "numeric", ...options });

/**
 * @param {string} label
 * @param {string} name
 * @param {Options} [options]
 */
export function textarea(label, name, { hint, value = "", ...attributes } = {}) {
  const control = el("textarea", { id: `field-${++lastId}`, name, rows: 5, ...attributes }, String(value));
  return field(label, control, hint);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {Options} [options]
 */
export function select(label, name, choices, { hint, value: chosen, ...attributes } = {}) {
  const options = choices.map(([value, words]) => el("option", { value, selected: value === chosen }, words));
  return field(label, el("select", { id: `field-${++lastId}`, name, ...attributes }, ...options), hint);
}

export function countrySelect() {
  /** @type {[string, string][]} */
  const choices = countries([]).map(({ code, name }) => [code, name]);
  return select(common.country, "country", [["", common.choose], ...choices]);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Options} [options]
 */
export function checkbox(label, name, options) {
  const node = input(label, name, { type: "checkbox", ...options });
  node.classList.add("check");
  return node;
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, label: string, hint?: string][]} choices
 * @param {string} [chosen]
 */
export function radios(legend, name, choices, chosen) {
  const options = choices.map(([value, label, hint]) => checkbox(label, name, { type: "radio", value, checked: value === chosen, hint }));
  return el("fieldset", { class: "choices" }, el("legend", {}, legend), ...options);
}

/**
 * Sets fields side by side where there is room.
 * @param {...import("../../lib/dom.js").Child} fields
 */
export const fieldRow = (...fields) => el("div", { class: "fields" }, ...fields);

/** @param {HTMLElement} node a field */
export const controlOf = (node) => /** @type {HTMLInputElement} */ (node.querySelector("input, select, textarea"));
