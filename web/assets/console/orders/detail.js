// One order, with all that staff can do to it.

import { read, request } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { poll } from "../../lib/poll.js";
import { section } from "../../ui/section.js";
import { refreshAttention } from "../attention/count.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { loadMethods } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { button, details, heading, pictured } from "../kit/page.js";
import { when } from "../kit/time.js";
import { attempt, toast } from "../kit/toast.js";
import { deliverySection } from "./address.js";
import { askToExtend } from "./holds.js";
import { markPaid } from "./mark-paid.js";
import { moneySections } from "./money.js";
import { goods, orderBadges } from "./parts.js";
import { refundControl } from "./refund.js";
import { ship } from "./shipping.js";
import { timeline } from "./timeline.js";

const confirmingPollMs = 3000;

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function show(main, { id }) {
  const path = `/admin/orders/${id}`;
  /** @type {[FullOrder, List<OrderEvent>, void]} */
  const [order, { data: events }] = await Promise.all([read(path), read(`${path}/events`), loadMethods()]);
  const watch = order.confirming && poll(path, confirmingPollMs, (/** @type {Order} */ latest) => latest.confirming || attempt(redraw));

  function redraw() {
    if (watch) watch.stop();
    refreshAttention();
    return show(main, { id });
  }

  /** @type {OrderControl} */
  function control(label, task, done, look) {
    async function run() {
      if (!(await task())) return;
      toast(done);
      await redraw();
      // The button that had the focus is gone.
      Object.assign(find(main, "h1"), { tabIndex: -1 }).focus();
    }
    return can("manager") && button(label, run, look);
  }

  const { status } = order;
  const held = status === "held";
  const extend = () => askToExtend(path, "Extend this hold", `It now ends on ${when(order.expires_at)}.`);
  const actions = [
    ["held", "expired", "cancelled"].includes(status) && control("Mark paid", () => markPaid(order), "The payment is recorded."),
    held && control("Extend hold", extend, "The hold is extended."),
    held && control("Cancel order", () => cancel(path), "The order is cancelled.", "danger"),
    status === "paid" && order.address && control("Ship", () => ship(order), "The order is shipped.", "primary"),
    refundControl(order, control),
  ];
  fill(
    main,
    heading(`Order ${id}`, { badge: orderBadges(order), back: ["Orders", `/admin/orders?sale_id=${order.sale_id}`], actions }),
    order.test && el("p", { class: "notice" }, "This is a test order: a test shopper placed it, or a test payment bought it. Send no goods for it."),
    order.confirming && el("p", { class: "notice" }, "The time to pay is over. The order keeps its units until the provider has said whether it was paid, for at most 10 minutes."),
    el(
      "div",
      { class: "columns" },
      el("div", { class: "stack" }, summary(order), ...moneySections(order, control)),
      el("div", { class: "stack" }, deliverySection(order, control), timeline(events)),
    ),
  );
}

/** @param {FullOrder} order */
function summary(order) {
  return section(
    "Summary",
    pictured(order.picture, el("a", { href: `/admin/sales/${order.sale_id}` }, goods(order)), `${amount(order.unit_price)} each`),
    details([
      ["Shopper", el("a", { href: `/admin/orders?user_id=${order.user_id}` }, order.email || "No email")],
      ["SKU", order.sku],
      ["Placed", when(order.created_at)],
      ["Held until", order.status === "held" && when(order.expires_at)],
      ["Units returned", order.returned > 0 && `${order.returned} of ${order.quantity}`],
      ["Subtotal", amount(order.subtotal)],
      ["Shipping", amount(order.shipping)],
      ["Total", el("strong", {}, amount(order.total))],
    ]),
  );
}

/** @param {string} path */
function cancel(path) {
  return ask({
    title: "Cancel this order?",
    message: `Its units go back on sale${mailWaits ? ". No mail server is set, so the shopper’s mail waits" : ", and the shopper gets a mail"}.`,
    action: "Yes, cancel it",
    danger: true,
    submit: () => request("POST", `${path}/cancel`),
  });
}
