// Saving the form of a stored sale.

import { count, countryList, duration } from "../../lib/format.js";
import { editor } from "../kit/edits.js";
import { methodLabel } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { itemName } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { priced } from "../products/price.js";
import { words } from "./messages.js";

/** @typedef {import("../kit/edits.js").Fields} Fields */

/** Each item's price is a field of its own, named by this and its variant's id. */
const price = "price-";

/** @param {Sale} sale */
export function saleEditor(sale) {
  /** @param {string | null} at */
  const time = (at) => (at ? when(at, sale.time_zone) : "");
  /** @type {import("../kit/edits.js").Editable<Sale>["labels"]} */
  const labels = {
    title: [words.fields.title],
    product_id: [words.fields.lead, (id) => sale.products.find((product) => product.id === id)?.title ?? words.edit.addedSince],
    max_orders: [words.fields.maxOrders, count],
    starts_at: [words.fields.starts, time],
    ends_at: [words.fields.ends, time],
    time_zone: [words.fields.zone],
    admit_per_second: [words.fields.rate, count],
    waitlist: [words.fields.waitlist],
    max_quantity: [words.fields.maxQuantity, count],
    hold_seconds: [words.fields.hold, duration],
    captcha: [words.fields.captcha],
    code_required: [words.fields.code],
    require_verified_email: [words.fields.email],
    one_per_address: [words.fields.onePerAddress],
    accounts_before: [words.fields.accountsBefore, time],
    payment_methods: [words.fields.methods, (names) => names.map(methodLabel).join(", ") || words.edit.defaultMethods],
    shipping_fee: [words.edit.fee, amount],
    ship_countries: [words.edit.shipsTo, (codes) => countryList(codes) || words.edit.anyCountry],
  };
  for (const item of sale.items) labels[price + item.variant_id] = [words.edit.priceOf(itemName(sale, item)), amount];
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
