// The shopper's orders, newest first.

import { read } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { dateTime, money } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { requireUser } from "../lib/session.js";
import { text } from "../messages.js";
import { describe, statusBadge } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { emptyState, pageTitle, picture, taskButton } from "../ui/parts.js";

const pageSize = 20;
const confirmingPollMs = 3000;

/** @param {HTMLElement} main */
export async function render(main) {
  if (!(await requireUser())) return;
  const list = el("ul", { class: "stack" });
  const notice = new Notice();
  const more = taskButton("button", text.order.more, () => loadPage().catch((error) => notice.fail(error)));
  const query = new URLSearchParams({ limit: String(pageSize) });

  async function loadPage() {
    /** @type {List<Order>} */
    const page = await read(`/orders?${query}`);
    notice.clear();
    list.append(...page.data.map(followedRow));
    more.hidden = !page.next;
    if (page.next) query.set("after", page.next);
  }

  const column = el("div", { class: "stack column" }, pageTitle(text.myOrders));
  fill(main, column);
  await loadPage();
  if (list.hasChildNodes()) column.append(list, notice.node, more);
  else column.append(emptyState(el("h2", {}, text.order.emptyTitle), text.order.empty));
}

/**
 * A row that changes by itself once the order's payment has been confirmed, or has not.
 * @param {Order} order
 */
function followedRow(order) {
  const node = row(order);
  if (!order.confirming) return node;
  const { stop } = poll(`/orders/${order.id}`, confirmingPollMs, (/** @type {Order} */ latest) => {
    if (latest.confirming) return;
    stop();
    node.querySelector(".badge")?.replaceWith(statusBadge(latest));
  });
  return node;
}

/** @param {Order} order */
function row(order) {
  return el(
    "li",
    { class: "panel order-row" },
    picture(order.picture),
    el(
      "div",
      {},
      el("h2", {}, el("a", { href: `/orders/${order.id}` }, order.title ?? text.order.name(order.id))),
      el("p", { class: "hint" }, describe(order)),
      el("p", { class: "hint" }, dateTime(order.created_at)),
    ),
    el("div", { class: "order-total" }, statusBadge(order), el("strong", {}, money(order.total, order.currency))),
  );
}
