// The orders of different shoppers in one sale that share an address or a phone.

import { read, request, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count, list } from "../../lib/format.js";
import { refreshAttention } from "../attention/count.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common, stateName } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { button, empty, noted } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { toast } from "../kit/toast.js";
import { words } from "./messages.js";
import { goods, reasonField, shopperOf } from "./parts.js";

/** @typedef {Omit<Schemas["Group"], "orders"> & {orders: FullOrder[]}} Group */

/** @param {Group} group */
const unshipped = ({ orders }) => orders.filter(({ status }) => status !== "shipped");

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  const path = `/admin/sales/${id}`;

  /** @param {Group} group */
  async function cancel(group) {
    if (!(await askToCancel(path, group))) return;
    toast(words.groups.cancelled);
    refreshAttention();
    await groups.load();
  }

  /** @type {PagedTable<Group>} */
  const groups = new PagedTable(
    [
      [words.groups.shared, whatIsShared],
      [common.sections.shoppers, (group) => count(group.shoppers), "number"],
      [common.sections.orders, orderList],
      [common.actions, (group) => can("manager") && unshipped(group).length > 0 && button(words.groups.cancel, () => cancel(group), "small danger"), "actions"],
    ],
    empty(words.groups.none),
  );
  /** @type {[Sale, void]} */
  const [sale] = await Promise.all([read(path), groups.load(`${path}/groups`)]);
  const lead = words.groups.lead;
  fill(main, saleTabs(sale), el("p", { class: "muted" }, lead), groups.node);
}

/** @param {Group} group */
function whatIsShared({ shares, orders }) {
  const { line1, line2, city, postcode, phone } = orders[0]?.address ?? {};
  const values = { address: [line1, line2, postcode, city].filter(Boolean).join(", "), phone };
  return noted(shares.map((kind) => values[kind]).join(" · "), words.groups.same(list(shares.map((kind) => words.groups[kind]))));
}

/** @param {FullOrder} order */
const about = (order) => [stateName(order.status), shopperOf(order), goods(order), order.let_through && words.groups.letThrough].filter(Boolean).join(" · ");

/** @param {Group} group */
function orderList({ orders, order_count: total }) {
  const summary = orders.length < total ? words.groups.someOrders(count(orders.length), count(total)) : words.groups.orders(count(total));
  const rows = orders.map((order) => noted(el("a", { href: `/admin/orders/${order.id}` }, order.id), about(order)));
  return el("details", {}, el("summary", {}, summary), el("div", { class: "stack" }, ...rows));
}

/**
 * @param {string} path of the sale
 * @param {Group} group
 */
function askToCancel(path, group) {
  const orders = unshipped(group);
  const boxes = orders.map((order) => checkbox(`${order.id} · ${amount(order.total)}`, order.id, { checked: !order.let_through, hint: about(order) }));
  return ask({
    title: words.groups.cancelTitle,
    message: words.groups.cancelMessage,
    fields: [el("div", { class: "parcels stack", role: "group", "aria-label": words.groups.list }, ...boxes), reasonField()],
    action: words.groups.confirmCancel,
    danger: true,
    submit(values) {
      const ids = orders.map(({ id }) => id).filter((id) => values.checked(id));
      if (!ids.length) throw fieldError("", words.groups.tickOne);
      return withRetries(() => request("POST", `${path}/cancellations`, { order_ids: ids, reason: values.text("reason") }));
    },
  });
}
