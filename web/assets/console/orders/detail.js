// One order, with all that staff can do to it.

import { read } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { mailWaits } from "../../lib/mail.js";
import { poll } from "../../lib/poll.js";
import { section } from "../../ui/section.js";
import { refreshAttention } from "../attention/count.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { query } from "../kit/filters.js";
import { common } from "../kit/messages.js";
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
import { words } from "./messages.js";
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
  const extend = () => askToExtend(path, words.actions.extendTitle, words.actions.endsOn(when(order.expires_at)));
  const actions = [
    ["held", "expired", "cancelled"].includes(status) && control(words.actions.markPaid, async () => markPaid(await read(path)), words.markPaid.recorded),
    ["held", "expired"].includes(status) && hasExternal() && control(words.actions.confirmCheckout, () => confirmCheckout(order), words.actions.paid),
    held && control(words.actions.extend, extend, words.actions.extended),
    isLimited && control(words.actions.letThrough, () => letThrough(path), words.actions.isLetThrough),
    (held || status === "paid") && control(words.actions.swap, () => swap(order), words.actions.swapped),
    held && control(words.actions.cancel, () => cancel(path), words.actions.cancelled, "danger"),
    status === "paid" && order.address && control(words.actions.ship, () => ship(order), words.actions.shipped, "primary"),
    status === "paid" && shipsElsewhere(order) && control(words.actions.addTracking, () => ship(order), words.actions.shipped),
    refundControl(order, control),
  ];
  fill(
    main,
    heading(words.detail.title(id), { badge: orderBadges(order), back: [common.sections.orders, `/admin/orders?${query.get("list") ?? `sale_id=${order.sale_id}`}`], actions }),
    order.test && el("p", { class: "notice" }, words.detail.test),
    order.confirming && el("p", { class: "notice" }, words.detail.confirming),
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
    words.detail.summary,
    pictured(order.picture, el("a", { href: `/admin/sales/${order.sale_id}` }, goods(order)), words.detail.each(amount(order.unit_price))),
    details([
      [words.labels.shopper, el("a", { href: `/admin/orders?user_id=${order.user_id}` }, shopperOf(order))],
      [words.detail.subject, order.subject],
      [words.detail.sku, order.sku],
      [words.labels.placed, when(order.created_at)],
      [words.detail.heldUntil, order.status === "held" && when(order.expires_at)],
      [words.detail.returned, order.returned > 0 && words.detail.share(count(order.returned), count(order.quantity))],
      [words.detail.subtotal, amount(order.subtotal)],
      [words.detail.shipping, amount(order.shipping)],
      [words.detail.waived, order.joined_to && el("span", {}, words.detail.joined(amount(order.shipping_waived ?? 0)), el("a", { href: `/admin/orders/${order.joined_to}` }, order.joined_to))],
      [words.labels.total, el("strong", {}, amount(order.total))],
    ]),
  );
}

/** @param {string} path */
function letThrough(path) {
  return ask({
    title: words.actions.letThroughTitle,
    message: words.actions.letThroughMessage,
    action: words.actions.confirmLetThrough,
    submit: () => sendSurely("POST", `${path}/let-through`, {}),
  });
}

/** @param {string} path */
function cancel(path) {
  return ask({
    title: words.actions.cancelTitle,
    message: mailWaits ? words.actions.releasedMailWaits : words.actions.released,
    fields: [reasonField()],
    action: words.actions.confirmCancel,
    danger: true,
    submit: (values) => sendSurely("POST", `${path}/cancel`, { reason: values.text("reason") }),
  });
}
