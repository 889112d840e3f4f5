// Refusals in staff's words. The server's sentences are for programs: they are in English, and may hold a field's name,
// an id or minor units.

import { ApiError } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { count, countryList, dateTime, list, money } from "../../lib/format.js";
import { language, loadWords } from "../../lib/language.js";
import { explain } from "../../ui/notice.js";
import { shop } from "./context.js";
import { common, roleName, stateName } from "./messages.js";

/** @typedef {{reason?: string, params?: Record<string, any>, field?: string, detail?: string}} Cause a refusal, or a note on a row */

/** @type {typeof import("../../words/en/console-server.js").default} */
const server = await loadWords("console-server");

const moneyField = /(^|\.)(amount|price|shipping_fee)$/;

/** @param {number} minorUnits */
const amount = (minorUnits) => money(minorUnits, shop.currency);

/** @type {Map<string, string>} */
const variantNames = new Map();

/**
 * Lets a refusal name a variant of the page, which the server knows by its id.
 * @param {string} id
 * @param {string} name
 */
export const nameVariant = (id, name) => variantNames.set(id, name);

/** @param {string} english a word of the server's, as the value of one of the `params` */
export const term = (english) => server.terms[english] ?? english;

/** @type {Record<string, ((value: any) => string) | undefined>} how the `params` of these names are shown */
const formats = {
  accounts_before: dateTime,
  action: term,
  amount,
  countries: countryList,
  method: term,
  role: (role) => roleName(role).toLowerCase(),
  row: String,
  status: (status) => stateName(status).toLowerCase(),
  thing: term,
  total: amount,
  variant_id: (id) => (variantNames.has(id) ? common.namedVariant(variantNames.get(id) ?? "") : common.thisVariant),
  what: term,
};

/** @type {Record<string, ((params: Record<string, any>) => [label: string, href: string]) | undefined>} by reason */
const links = {
  key_used_for_other_request: () => [common.links.saved, location.pathname.replace(/\/(new|\d+\/copy)$/, "")],
  product_in_sale: ({ sale_id: id }) => [common.links.sale, `/admin/sales/${id}`],
  two_step_needed: () => [common.links.account, "/account"],
};

/** @param {string} field as the API names it, such as "items[2].price" */
function fieldName(field) {
  const name = field.replace(/^.*\.|\[\d+\]|_id$/g, "");
  return server.fields[name] ?? common.theField(name.replaceAll("_", " ").replace("sku", "SKU"));
}

/**
 * Words a refusal from its reason, or else gives the server's sentence.
 * @param {Cause} cause
 * @param {boolean} [besideField]
 */
export function problemMessage({ reason = "", params = {}, field = "", detail = "" }, besideField = false) {
  const subject = besideField || !field ? common.thisField : fieldName(field);
  const template = common.refusals[reason] ?? server.reasons[reason];
  // The server opens a sentence about a field with the API's name for it.
  if (!template) return field && detail.startsWith(`${field} `) ? subject + detail.slice(field.length) : detail;
  const number = moneyField.test(field) && reason === "out_of_range" ? amount : count;

  /** @param {unknown} value */
  const plain = (value) => (typeof value === "number" ? number(value) : Array.isArray(value) ? list(value.map(String)) : String(value ?? ""));

  return template.replace(/\{(\w+)\}/g, (_, name) => (name === "field" ? subject : (formats[name] ?? plain)(params[name])));
}

/**
 * Words a note on the rows of a file. The server writes its notes for people, so English takes them as they are.
 * @param {ImportNote} note
 */
export function noteMessage({ reason, params, message }) {
  if (language === "en") return message;
  return common.sentences(problemMessage({ reason, params, detail: message }), params?.in_sale ? common.notApplied : "");
}

/**
 * Puts an error into plain text.
 * @param {unknown} error
 * @param {boolean} [besideField]
 */
export function errorMessage(error, besideField = false) {
  return (error instanceof ApiError && !error.temporary && problemMessage(error.problem, besideField)) || explain(error);
}

/**
 * Puts an error into words, with a link to what stands in the way.
 * @param {unknown} error
 * @param {boolean} [besideField]
 */
export function errorWords(error, besideField = false) {
  const link = error instanceof ApiError && links[error.problem.reason ?? ""]?.(error.problem.params ?? {});
  return el("span", {}, errorMessage(error, besideField), link && " ", link && el("a", { class: "link", href: link[1] }, link[0]));
}
