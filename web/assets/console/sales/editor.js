// Saving the form of a stored sale.

import { count, countryList, duration } from "../../lib/format.js";
import { editor } from "../kit/edits.js";
import { amount } from "../kit/money.js";
import { inWords } from "../kit/page.js";
import { itemName } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { priced } from "../products/price.js";

/** @typedef {import("../kit/edits.js").Fields} Fields */

/** Each item's price is a field of its own, named by this and its variant's id. */
const price = "price-";

/** @param {Sale} sale */
export function saleEditor(sale) {
  /** @param {string | null} at */
  const time = (at) => (at ? when(at, sale.time_zone) : "");
  /** @type {import("../kit/edits.js").Editable<Sale>["labels"]} */
  const labels = {
    title: ["Title"],
    product_id: ["Lead product", (id) => sale.products.find((product) => product.id === id)?.title ?? "A product that was added since"],
    max_orders: ["Products for each shopper", count],
    starts_at: ["Starts", time],
    ends_at: ["Ends", time],
    time_zone: ["Time zone"],
    admit_per_second: ["People let in each second", count],
    waitlist: ["Keep a waitlist"],
    max_quantity: ["Most units in one order", count],
    hold_seconds: ["Time to pay", duration],
    captcha: ["Ask for a captcha"],
    code_required: ["Ask for an access code"],
    require_verified_email: ["Ask for a confirmed email address"],
    one_per_address: ["One shopper for each address"],
    accounts_before: ["Only accounts made before", time],
    payment_methods: ["Ways to pay", (names) => names.map(inWords).join(", ") || "The default"],
    shipping_fee: ["Shipping fee", amount],
    ship_countries: ["Ships to", (codes) => countryList(codes) || "Any country"],
  };
  for (const item of sale.items) labels[price + item.variant_id] = [`Sale price of ${itemName(sale, item)}`, amount];
  return editor(sale, { path: `/admin/sales/${sale.id}`, fieldsOf, bodyOf, labels });
}

/** @param {Sale} sale */
function fieldsOf(sale) {
  const prices = Object.fromEntries(sale.items.map((item) => [price + item.variant_id, item.price]));
  return { ...sale, payment_methods: sale.chosen_payment_methods ?? [], ...prices };
}

/** @param {Fields} fields */
function bodyOf(fields) {
  const all = Object.entries(fields);
  const items = all.filter(([name]) => name.startsWith(price)).map(([name, value]) => ({ variant_id: name.slice(price.length), ...priced(value) }));
  return { ...Object.fromEntries(all.filter(([name]) => !name.startsWith(price))), ...(items.length > 0 && { items }) };
}
