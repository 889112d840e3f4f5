// One order, with all that staff can do to it.

import { read, request } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { amount } from "../kit/money.js";
import { badge, button, details, heading, pictured } from "../kit/page.js";
import { when } from "../kit/time.js";
import { toast } from "../kit/toast.js";
import { deliverySection } from "./address.js";
import { askToExtend } from "./holds.js";
import { moneySections, refundControl } from "./money.js";
import { goods } from "./parts.js";
import { ship } from "./shipping.js";
import { timeline } from "./timeline.js";

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function show(main, { id }) {
  const path = `/admin/orders/${id}`;
  /** @type {[StaffOrder, List<OrderEvent>]} */
  const [order, { data: events }] = await Promise.all([read(path), read(`${path}/events`)]);

  /** @type {OrderControl} */
  function control(label, task, done, look) {
    async function run() {
      if (!(await task())) return;
      toast(done);
      await show(main, { id });
      // The button that had the focus is gone.
      Object.assign(find(main, "h1"), { tabIndex: -1 }).focus();
    }
    return can("manager") && button(label, run, look);
  }

  const { status } = order;
  const held = status === "held";
  const extend = () => askToExtend(path, "Extend this hold", `It now ends on ${when(order.expires_at)}.`);
  const actions = [
    ["held", "expired", "cancelled"].includes(status) && control("Mark paid", () => markPaid(path, order), "The payment is recorded."),
    held && control("Extend hold", extend, "The hold is extended."),
    held && control("Cancel order", () => cancel(path), "The order is cancelled.", "danger"),
    status === "paid" && order.address && control("Ship", () => ship(order), "The order is shipped.", "primary"),
    refundControl(order, control),
  ];
  fill(
    main,
    heading(`Order ${id}`, { badge: badge(status), back: ["Orders", `/admin/orders?sale_id=${order.sale_id}`], actions }),
    el(
      "div",
      { class: "columns" },
      el("div", { class: "stack" }, summary(order), ...moneySections(order, control)),
      el("div", { class: "stack" }, deliverySection(order, control), timeline(events)),
    ),
  );
}

/** @param {StaffOrder} order */
function summary(order) {
  return section(
    "Summary",
    pictured(order.picture, el("a", { href: `/admin/sales/${order.sale_id}` }, goods(order)), `${amount(order.unit_price)} each`),
    details([
      ["Shopper", el("a", { href: `/admin/orders?user_id=${order.user_id}` }, order.email || "No email")],
      ["Placed", when(order.created_at)],
      ["Held until", order.status === "held" && when(order.expires_at)],
      ["Subtotal", amount(order.subtotal)],
      ["Shipping", amount(order.total - order.subtotal)],
      ["Total", el("strong", {}, amount(order.total))],
    ]),
  );
}

/**
 * @param {string} path
 * @param {StaffOrder} order
 */
function markPaid(path, { total, status }) {
  const late = status === "held" ? "" : " The hold has ended, so the money may become a refund that you owe.";
  return ask({
    title: "Has the money arrived?",
    message: `This records a bank transfer of ${amount(total)}. Only a refund undoes it.${late}`,
    action: "Yes, it has arrived",
    submit: () => request("POST", `${path}/mark-paid`),
  });
}

/** @param {string} path */
function cancel(path) {
  return ask({
    title: "Cancel this order?",
    message: "Its units go back on sale, and the shopper gets a mail.",
    action: "Yes, cancel it",
    danger: true,
    submit: () => request("POST", `${path}/cancel`),
  });
}
