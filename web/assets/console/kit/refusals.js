// Refusals in staff's words. The server's sentences are for programs, and may hold a field's name, an id or minor units.

import { ApiError } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { explain } from "../../ui/notice.js";
import { shop } from "./context.js";

/** @typedef {{text: string, link?: [label: string, href: string]}} Words */

const moneyField = /(^|\.)(amount|price|shipping_fee)$/;

/** @param {number} minorUnits */
const amount = (minorUnits) => money(minorUnits, shop.currency);

/** @param {string} code such as "refund_due" */
const spaced = (code) => code.replaceAll("_", " ");

/** @type {Map<string, string>} */
const variantNames = new Map();

/**
 * Lets a refusal name a variant of the page, which the server knows by its id.
 * @param {string} id
 * @param {string} name
 */
export const nameVariant = (id, name) => variantNames.set(id, name);

/** @param {string} id */
const variant = (id) => (variantNames.has(id) ? `“${variantNames.get(id)}”` : "this variant");

const earlierTry = "An earlier try was saved after all, without what you have changed since.";

/** @type {Record<string, (params: Record<string, any>, field: string) => string | Words>} */
const byReason = {
  address_needed: () => "This sale needs the shopper’s address first. Add one to the order.",
  already_published: () => "This sale has been published. Pause or withdraw it instead.",
  copies_stock_too_low: ({ needed, in_stock: has, variant_id: id }) =>
    `No copy was made. Together they need ${count(needed)} units of ${variant(id)}, which has ${count(has)} in stock.`,
  copy_time_repeated: () => "Choose which of the two times you mean.",
  copy_time_skipped: () => "Choose what to do about the time that the clocks skip.",
  dispute_lost: () => "This order’s payment was lost in a dispute. To ship it all the same, do so on its own page.",
  draft_end_passed: () => "This draft’s end has passed. Change its times to publish it.",
  edit_conflict: () => "Somebody else has just changed this, so nothing was saved.",
  ends_before_start: () => "The sale must end after it starts.",
  hold_lost: () => "This order has lost its units, so nothing was recorded. Give the money back at your checkout.",
  item_stock_too_low: ({ units, variant_id: id }) => `The sale has only ${count(units)} left of ${variant(id)}.`,
  key_used_for_other_adjustment: () => `${earlierTry} Reload the page to see the stock.`,
  key_used_for_other_refund: () => `${earlierTry} Reload the page to see the refund.`,
  key_used_for_other_request: () => ({ text: earlierTry, link: ["See what was saved", location.pathname.replace(/\/(new|\d+\/copy)$/, "")] }),
  method_not_set_up: () => "One of these ways to pay is no longer set up.",
  no_copies: () => "These days and times leave no copy to make.",
  no_items: () => "Give at least one variant some units.",
  not_signed_in: () => "You had been signed out, so this was not done. Try it again once you have signed in.",
  out_of_range({ least, most }, field) {
    const format = moneyField.test(field) ? amount : count;
    return `${field} must be from ${format(least)} to ${format(most)}.`;
  },
  product_in_sale: ({ sale_id: id }) => ({ text: "This product is in a sale. End that sale first.", link: ["Open the sale", `/admin/sales/${id}`] }),
  role_needed: ({ role }) => `This needs the role “${spaced(role)}”.`,
  sale_too_large: ({ products, items }) => `A sale takes at most ${count(products)} products, with ${count(items)} variants in all.`,
  too_many_copies: ({ copies, most }) => `That is ${count(copies)} copies, and the most at once is ${count(most)}. Choose fewer days or times.`,
  total_not_payable: ({ total }) => `A price and the shipping fee come to ${amount(total)}, which none of the sale’s ways to pay would take.`,
  two_step_needed: () => ({ text: "This shop’s staff must turn on two-step sign-in.", link: ["Open your account", "/account"] }),
  unusable_product: () => "This product has been archived. Restore it first.",
  unusable_variant: () => "A variant has been archived since this page was opened.",
  variant_in_sale: () => "This variant is in the sale already.",
  variant_stock_too_low: ({ units, variant_id: id }) => `There are fewer than ${count(units)} units of ${variant(id)} in stock.`,
  wrong_order_status: ({ status, action }) => `This order is ${spaced(status)}, so it cannot be ${action}.`,
  zero_delta: () => "Enter a number other than 0.",
  zero_price: () => "To give this away, tick “Allow a price of 0”.",
};

/**
 * @param {unknown} error
 * @param {boolean} besideField
 * @returns {Words}
 */
function wordsFor(error, besideField) {
  if (!(error instanceof ApiError) || error.temporary) return { text: explain(error) };
  const { reason = "", params = {}, field = "" } = error.problem;
  const own = byReason[reason]?.(params, field) ?? (error.message || explain(error));
  if (typeof own !== "string") return own;
  // The server opens a sentence about a field with the API's name for it.
  const subject = besideField ? "This" : `The ${spaced(field.replace(/^.*\.|\[\d+\]|_id$/g, "")).replace("sku", "SKU")}`;
  return { text: field && own.startsWith(`${field} `) ? subject + own.slice(field.length) : own };
}

/**
 * Puts an error into plain text.
 * @param {unknown} error
 */
export const errorMessage = (error) => wordsFor(error, false).text;

/**
 * Puts an error into words, with a link to what stands in the way.
 * @param {unknown} error
 * @param {boolean} [besideField]
 */
export function errorWords(error, besideField = false) {
  const { text, link } = wordsFor(error, besideField);
  return el("span", {}, text, link && " ", link && el("a", { class: "link", href: link[1] }, link[0]));
}
