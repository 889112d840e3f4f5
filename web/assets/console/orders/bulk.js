// Cancelling, refunding and blocking for many orders. Each calls the route for one order, which is safe to repeat.

import { request } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { loadMethods, runsByItself } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { toast } from "../kit/toast.js";
import { isErased, reasonField, refundable } from "./parts.js";
import { patiently, showProgress } from "./progress.js";

/**
 * @param {number} n
 * @param {string} thing
 */
const counted = (n, thing) => `${count(n)} ${thing}${n === 1 ? "" : "s"}`;

/**
 * @param {number} n
 * @param {string} why
 */
const leftOut = (n, why) => (n ? ` ${counted(n, "order")} will be left out: ${why}` : "");

/** @param {FullOrder[]} ticked */
export function cancelMany(ticked) {
  const orders = ticked.filter(({ status }) => status === "held");
  const only = "only held orders can be cancelled, and paid ones are refunded.";
  return run(orders, {
    route: "cancel",
    verb: "Cancel",
    what: counted(orders.length, "order"),
    message: `Their units are released to other shoppers, and each shopper gets a mail. This cannot be undone.${leftOut(ticked.length - orders.length, only)}`,
    none: `Nothing to cancel: ${only}`,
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
  const only = "only paid and shipped orders can be refunded.";
  const yours = byHand ? ` Of that, ${amount(byHand)} is yours to send, and then to confirm.` : "";
  const hint = shipped ? `The units of ${counted(shipped, "shipped order")} stay out, until you restock them one by one.` : "";
  return run(orders, {
    route: "refunds",
    verb: "Refund",
    what: counted(orders.length, "order"),
    message: `${amount(sumOf(orders))} goes back, and each shopper gets a mail.${yours} This cannot be undone.${leftOut(ticked.length - orders.length, only)}`,
    none: `Nothing to refund: ${only}`,
    fields: [checkbox("Put the units back in stock", "restock", { hint })],
    body: (order, values) => ({ restock: values.checked("restock") && order.status === "paid", amount: order.joined_orders && due(order) }),
  });
}

/** @param {FullOrder[]} ticked */
export function blockMany(ticked) {
  const orders = [...new Map(ticked.filter((order) => !isErased(order)).map((order) => [order.user_id, order])).values()];
  return run(orders, {
    route: "block",
    verb: "Block",
    what: counted(orders.length, "shopper"),
    message: "They get a mail, are signed out, and cannot sign in until you unblock them. Their orders stay as they are.",
    none: "Nobody to block: these accounts are deleted.",
  });
}

/**
 * Asks, and then posts to one route of each order.
 * @param {FullOrder[]} orders
 * @param {{route: string, verb: string, what: string, message: string, none: string, fields?: HTMLElement[],
 *   body?: (order: FullOrder, values: import("../kit/form.js").Values) => object}} plan
 */
async function run(orders, { route, verb, what, message, none, fields = [], body }) {
  if (!orders.length) {
    toast(none, "error");
    return false;
  }
  /** @type {import("../kit/form.js").Values} */
  let values;
  const agreed = await ask({
    title: `${verb} ${what}?`,
    message,
    fields: [...fields, reasonField()],
    action: `Yes, ${verb.toLowerCase()} ${what}`,
    danger: true,
    submit: async (given) => (values = given),
  });
  if (!agreed) return false;
  // A key is looked for among one order's refunds, so all the orders can share it.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const singly = orders.map((order) => [order]);
  await showProgress(`${verb} ${what}`, singly, async ([order]) => {
    await patiently(() => request("POST", `/admin/orders/${order.id}/${route}`, { ...body?.(order, values), reason: values.text("reason") }, headers));
    return [];
  });
  return true;
}
