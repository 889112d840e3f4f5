// One order.

import { hasCode, read } from "../lib/api.js";
import { startClock } from "../lib/clock.js";
import { el, fill } from "../lib/dom.js";
import { requireUser } from "../lib/session.js";
import { text } from "../messages.js";
import { hold } from "../order/hold.js";
import { receipt, statusBadge } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { pageTitle, picture } from "../ui/parts.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  if (!(await requireUser())) return;
  try {
    /** @type {[Order, void]} */
    const [order] = await Promise.all([read(`/orders/${id}`), startClock()]);
    show(main, order);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    renderNotFound(main);
  }
}

/**
 * @param {HTMLElement} main
 * @param {Order} order
 */
function show(main, order) {
  const heading = pageTitle(text.order.name(order.id));
  const notice = new Notice();
  heading.tabIndex = -1;
  notice.say(text.order.explanations[order.status] ?? "");

  /** @param {Order} changed */
  function onChange(changed) {
    show(main, changed).focus();
  }

  const product = el(
    "div",
    { class: "order-row" },
    picture(order.picture),
    el("h2", {}, el("a", { href: `/sales/${order.sale_id}` }, order.title ?? text.order.viewSale)),
  );
  fill(
    main,
    el(
      "div",
      { class: "stack column" },
      el("a", { class: "back", href: "/orders" }, text.myOrders),
      el("div", { class: "spread" }, heading, statusBadge(order)),
      notice.node,
      el("div", { class: "panel stack" }, product, receipt(order), order.status === "held" && hold(order, onChange)),
    ),
  );
  return heading;
}
