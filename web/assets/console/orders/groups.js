// The orders of different shoppers in one sale that share an address or a phone.

import { read, request, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { refreshAttention } from "../attention/count.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { checkbox } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { amount } from "../kit/money.js";
import { button, empty, inWords, noted } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { toast } from "../kit/toast.js";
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
    toast("The orders have ended, and their units are released.");
    refreshAttention();
    await groups.load();
  }

  /** @type {PagedTable<Group>} */
  const groups = new PagedTable(
    [
      ["They share", whatIsShared],
      ["Shoppers", (group) => count(group.shoppers), "number"],
      ["Orders", orderList],
      ["Actions", (group) => can("manager") && unshipped(group).length > 0 && button("Cancel group", () => cancel(group), "small danger"), "actions"],
    ],
    empty("No two shoppers share an address or a phone."),
  );
  /** @type {[Sale, void]} */
  const [sale] = await Promise.all([read(path), groups.load(`${path}/groups`)]);
  const lead = "Shoppers whose held, paid or shipped orders share an address or a phone. They may be one person, or a family or an office.";
  fill(main, saleTabs(sale), el("p", { class: "muted" }, lead), groups.node);
}

/** @param {Group} group */
function whatIsShared({ shares, orders }) {
  const { line1, line2, city, postcode, phone } = orders[0]?.address ?? {};
  const values = { address: [line1, line2, postcode, city].filter(Boolean).join(", "), phone };
  return noted(shares.map((kind) => values[kind]).join(" · "), `Same ${shares.join(" and ")}`);
}

/** @param {FullOrder} order */
const about = (order) => [inWords(order.status), shopperOf(order), goods(order), order.let_through && "let through"].filter(Boolean).join(" · ");

/** @param {Group} group */
function orderList({ orders, order_count: total }) {
  const summary = orders.length < total ? `${count(orders.length)} of ${count(total)} orders` : `${count(total)} orders`;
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
    title: "Cancel this group?",
    message:
      "Held orders are cancelled, and paid ones are refunded. A transfer’s refund is yours to send. The units go to the next in line, " +
      "and each shopper gets a mail. Untick an order to keep it. This cannot be undone.",
    fields: [el("div", { class: "parcels stack", role: "group", "aria-label": "The orders" }, ...boxes), reasonField()],
    action: "Yes, cancel them",
    danger: true,
    submit(values) {
      const ids = orders.map(({ id }) => id).filter((id) => values.checked(id));
      if (!ids.length) throw fieldError("", "Tick at least one order.");
      return withRetries(() => request("POST", `${path}/cancellations`, { order_ids: ids, reason: values.text("reason") }));
    },
  });
}
