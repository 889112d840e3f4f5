// Narrowing a list. The filters live in the page's address, so a list can be linked to and come back to.

import { el } from "../../lib/dom.js";

export const query = new URLSearchParams(location.search);

/**
 * The page's own values for some parameters, as a query for the API.
 * @param {...string} names
 */
export function filtersOf(...names) {
  return new URLSearchParams([...query].map(([name, value]) => [name, value.trim()]).filter(([name, value]) => value && names.includes(name)));
}

/**
 * @param {string} action the button's label
 * @param {...import("../../lib/dom.js").Child} fields
 */
export function filterForm(action, ...fields) {
  return el("form", { class: "filters", role: "search" }, ...fields, el("button", { class: "button" }, action));
}
