// Giving shoppers more time to pay.

import { request } from "../../lib/api.js";
import { ask } from "../kit/dialog.js";
import { wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { postChecked } from "../kit/once.js";
import { words } from "./messages.js";

/**
 * @param {string} path of an order, or of a sale for all its holds
 * @param {string} title
 * @param {string} message
 * @returns {Promise<{extended?: number} | undefined>} the answer, which for a sale counts the holds unless it was lost
 */
export async function askToExtend(path, title, message) {
  const extend = postChecked(`${path}/hold-extensions`, () => holdsOf(path), wereExtended);
  let answer;
  await ask({
    title,
    message,
    fields: [wholeInput(words.holds.minutes, "seconds", { value: 30 })],
    action: words.holds.action,
    async submit(values) {
      const minutes = values.whole("seconds");
      if (minutes < 1) throw fieldError("seconds", words.holds.tooShort);
      answer = await extend({ seconds: minutes * 60 });
    },
  });
  return answer;
}

/**
 * The order, or the sale's newest holds.
 * @param {string} path
 * @returns {Promise<Order[]>}
 */
async function holdsOf(path) {
  const [, saleId] = path.split("/sales/");
  if (!saleId) return [await request("GET", path)];
  /** @type {List<Order>} */
  const { data } = await request("GET", `/admin/orders?sale_id=${saleId}&status=held`);
  return data;
}

/**
 * @param {Order[]} before
 * @param {Order[]} _after may no longer list them, as newer holds come first
 * @param {{seconds: number}} body
 */
async function wereExtended(before, _after, { seconds }) {
  for (const { id, expires_at: was } of before) {
    /** @type {Order} */
    const order = await request("GET", `/admin/orders/${id}`);
    if (Date.parse(order.expires_at) >= Date.parse(was) + seconds * 1000) return {};
    if (order.status === "held") break;
  }
  return undefined;
}
