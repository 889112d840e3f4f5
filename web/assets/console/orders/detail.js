// One order, with all that staff can do to it.

import { read } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { poll } from "../../lib/poll.js";
import { section } from "../../ui/section.js";
import { refreshAttention } from "../attention/count.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { query } from "../kit/filters.js";
import { hasExternal, loadMethods, runsByItself } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";
import { button, details, heading, pictured } from "../kit/page.js";
import { when } from "../kit/time.js";
import { attempt, toast } from "../kit/toast.js";
import { deliverySection } from "./address.js";
import { confirmCheckout } from "./external.js";
import { askToExtend } from "./holds.js";
import { markPaid } from "./mark-paid.js";
import { moneySections } from "./money.js";
import { notesSection } from "./notes.js";
import { goods, orderBadges, reasonField, shipsElsewhere, shopperOf } from "./parts.js";
import { keptNotice, refundControl } from "./refund.js";
import { ship } from "./shipping.js";
import { swap } from "./swap.js";
import { timeline } from "./timeline.js";

const providerPollMs = 3000;

/**
 * Whether a provider has yet to answer about the order's hold or one of its refunds.
 * @param {FullOrder} order
 */
function awaitsProvider({ confirming, payments, refunds }) {
  return confirming || refunds.some((refund) => refund.status === "pending" && runsByItself(payments.find(({ id }) => id === refund.payment_id)?.method));
}

/** @param {FullOrder} order */
const progressOf = ({ status, confirming, refunds }) => [status, confirming, ...refunds.map((refund) => refund.status)].join();

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function show(main, { id }) {
  const path = `/admin/orders/${id}`;
  /** @type {[FullOrder, List<OrderEvent>, List<Schemas["OrderNote"]>, void]} */
  const [order, { data: events }, { data: notes }] = await Promise.all([read(path), read(`${path}/events`), read(`${path}/notes`), loadMethods()]);
  const mayNeedAddress = order.status === "held" || (order.status === "paid" && !order.address);
  const isLimited = mayNeedAddress && !order.let_through && (await read(`/admin/sales/${order.sale_id}`)).one_per_address;
  const watch = awaitsProvider(order) && poll(path, providerPollMs, (/** @type {FullOrder} */ latest) => progressOf(latest) === progressOf(order) || attempt(redraw));

  function redraw() {
    if (watch) watch.stop();
    refreshAttention();
    return show(main, { id });
  }

  /** @type {OrderControl} */
  function control(label, task, done, look) {
    async function run() {
      const result = await task();
      if (!result) return;
      toast(typeof result === "string" ? result : done); // A task may word an outcome that is not the usual one.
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
    ["held", "expired", "cancelled"].includes(status) && control("Mark paid", async () => markPaid(await read(path)), "The payment is recorded."),
    ["held", "expired"].includes(status) && hasExternal() && control("Confirm checkout", () => confirmCheckout(order), "The order is paid."),
    held && control("Extend hold", extend, "The hold is extended."),
    isLimited && control("Let through", () => letThrough(path), "The shopper can now check out to any address."),
    (held || status === "paid") && control("Swap variant", () => swap(order), "The order is swapped."),
    held && control("Cancel order", () => cancel(path), "The order is cancelled.", "danger"),
    status === "paid" && order.address && control("Ship", () => ship(order), "The order is shipped.", "primary"),
    status === "paid" && shipsElsewhere(order) && control("Add tracking", () => ship(order), "The order is shipped."),
    refundControl(order, control),
  ];
  fill(
    main,
    heading(`Order ${id}`, { badge: orderBadges(order), back: ["Orders", `/admin/orders?${query.get("list") ?? `sale_id=${order.sale_id}`}`], actions }),
    order.test && el("p", { class: "notice" }, "This is a test order: a test shopper placed it, or a test payment bought it. Send no goods for it."),
    order.confirming && el("p", { class: "notice" }, "The time to pay is over. The order keeps its units until the provider has said whether it was paid, for at most 10 minutes."),
    keptNotice(order),
    el(
      "div",
      { class: "columns" },
      el("div", { class: "stack" }, summary(order), ...moneySections(order, control)),
      el("div", { class: "stack" }, deliverySection(order, control), notesSection(order, notes, control), timeline(events)),
    ),
  );
}

/** @param {FullOrder} order */
function summary(order) {
  return section(
    "Summary",
    pictured(order.picture, el("a", { href: `/admin/sales/${order.sale_id}` }, goods(order)), `${amount(order.unit_price)} each`),
    details([
      ["Shopper", el("a", { href: `/admin/orders?user_id=${order.user_id}` }, shopperOf(order))],
      ["Id on your site", order.subject],
      ["SKU", order.sku],
      ["Placed", when(order.created_at)],
      ["Held until", order.status === "held" && when(order.expires_at)],
      ["Units returned", order.returned > 0 && `${order.returned} of ${order.quantity}`],
      ["Subtotal", amount(order.subtotal)],
      ["Shipping", amount(order.shipping)],
      ["Shipping waived", order.joined_to && el("span", {}, `${amount(order.shipping_waived ?? 0)}, as it joined `, el("a", { href: `/admin/orders/${order.joined_to}` }, order.joined_to))],
      ["Total", el("strong", {}, amount(order.total))],
    ]),
  );
}

/** @param {string} path */
function letThrough(path) {
  return ask({
    title: "Let this order through?",
    message: "This sale allows one shopper for each address. This order will be exempt, so ask the shopper to send their address again.",
    action: "Yes, let it through",
    submit: () => sendSurely("POST", `${path}/let-through`, {}),
  });
}

/** @param {string} path */
function cancel(path) {
  return ask({
    title: "Cancel this order?",
    message: `Its units are released to other shoppers${mailWaits ? ". No mail server is set, so the shopper’s mail waits" : ", and the shopper gets a mail"}.`,
    fields: [reasonField()],
    action: "Yes, cancel it",
    danger: true,
    submit: (values) => sendSurely("POST", `${path}/cancel`, { reason: values.text("reason") }),
  });
}
