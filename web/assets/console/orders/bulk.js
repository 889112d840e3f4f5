// Cancelling, refunding and blocking for many orders. Each calls the route for one order, which is safe to repeat.

import { request } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { loadMethods, runsByItself } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { toast } from "../kit/toast.js";
import { words } from "./messages.js";
import { isErased, reasonField, refundable } from "./parts.js";
import { patiently, showProgress } from "./progress.js";

/** @param {number} n */
const ordersOf = (n) => words.bulk.orders(count(n), n);

/**
 * @param {number} n
 * @param {string} why
 */
const leftOut = (n, why) => n > 0 && words.bulk.leftOut(ordersOf(n), why);

/** @param {FullOrder[]} ticked */
export function cancelMany(ticked) {
  const orders = ticked.filter(({ status }) => status === "held");
  const only = words.bulk.onlyHeld;
  return run(orders, {
    route: "cancel",
    title: words.bulk.cancel(ordersOf(orders.length)),
    action: words.bulk.confirmCancel(ordersOf(orders.length)),
    message: common.sentences(words.bulk.released, words.bulk.final, leftOut(ticked.length - orders.length, only)),
    none: words.bulk.noneToCancel(only),
  });
}

/** @param {FullOrder[]} ticked */
export async function refundMany(ticked) {
  await loadMethods();
  const orders = ticked.filter(({ status }) => status === "paid" || status === "shipped");
  const ids = new Set(orders.map(({ id }) => id));
  // A shipping fee stays only for a joined order that is not refunded too.
  const due = (/** @type {FullOrder} */ order) => refundable(order)[order.joined_orders?.some((id) => !ids.has(id)) ? "usual" : "left"];
  const sumOf = (/** @type {FullOrder[]} */ some) => some.reduce((sum, order) => sum + due(order), 0);
  const byHand = sumOf(orders.filter(({ payments }) => payments.some(({ applied, method }) => applied && !runsByItself(method))));
  const shipped = orders.filter(({ status }) => status === "shipped").length;
  const only = words.bulk.onlyPaid;
  const yours = byHand > 0 && words.bulk.byHand(amount(byHand));
  const hint = shipped ? words.bulk.stayOut(count(shipped), shipped) : "";
  return run(orders, {
    route: "refunds",
    title: words.bulk.refund(ordersOf(orders.length)),
    action: words.bulk.confirmRefund(ordersOf(orders.length)),
    message: common.sentences(words.bulk.goesBack(amount(sumOf(orders))), yours, words.bulk.final, leftOut(ticked.length - orders.length, only)),
    none: words.bulk.noneToRefund(only),
    fields: [checkbox(words.labels.restock, "restock", { hint })],
    body: (order, values) => ({ restock: values.checked("restock") && order.status === "paid", amount: order.joined_orders && due(order) }),
  });
}

/** @param {FullOrder[]} ticked */
export function blockMany(ticked) {
  const orders = [...new Map(ticked.filter((order) => !isErased(order)).map((order) => [order.user_id, order])).values()];
  const shoppers = words.bulk.shoppers(count(orders.length), orders.length);
  return run(orders, {
    route: "block",
    title: words.bulk.block(shoppers),
    action: words.bulk.confirmBlock(shoppers),
    message: words.bulk.blocking,
    none: words.bulk.nobodyToBlock,
  });
}

/**
 * Asks, and then posts to one route of each order.
 * @param {FullOrder[]} orders
 * @param {{route: string, title: string, action: string, message: string, none: string, fields?: HTMLElement[],
 *   body?: (order: FullOrder, values: import("../kit/form.js").Values) => object}} plan
 */
async function run(orders, { route, title, action, message, none, fields = [], body }) {
  if (!orders.length) {
    toast(none, "error");
    return false;
  }
  /** @type {import("../kit/form.js").Values} */
  let values;
  const agreed = await ask({
    title: words.bulk.question(title),
    message,
    fields: [...fields, reasonField()],
    action,
    danger: true,
    submit: async (given) => (values = given),
  });
  if (!agreed) return false;
  // A key is looked for among one order's refunds, so all the orders can share it.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const singly = orders.map((order) => [order]);
  await showProgress(title, singly, async ([order]) => {
    await patiently(() => request("POST", `/admin/orders/${order.id}/${route}`, { ...body?.(order, values), reason: values.text("reason") }, headers));
    return [];
  });
  return true;
}
