// The shopper's orders, newest first, between their current and their past entries.

import { entrySections } from "../account/entries.js";
import { words } from "../account/messages.js";
import { read } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { dateTime, money } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { requireUser } from "../lib/session.js";
import { text } from "../messages.js";
import { stageOf } from "../order/orders.js";
import { describe, statusBadge } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { emptyState, pageTitle, picture, taskButton } from "../ui/parts.js";

/** The API lists orders by sale, so the page reads many at a time and sorts them itself. */
const pageSize = 100;
const changingPollMs = 3000;
const settledPollMs = 30_000;

/** @param {HTMLElement} main */
export async function render(main) {
  if (!(await requireUser())) return;
  const list = el("ul", { class: "stack" });
  const heading = el("h2", {}, words.entries.orders);
  const notice = new Notice();
  const more = taskButton("button", text.order.more, () => loadPage().catch((error) => notice.fail(error)));
  const empty = emptyState(el("h2", {}, text.order.emptyTitle), text.order.empty);
  const firstPage = `/orders?limit=${pageSize}`;
  let nextPage = firstPage;
  /** @type {Map<string, {order: Order, node: HTMLElement}>} */
  const rows = new Map();

  /** @param {List<Order>} page */
  function show({ data }) {
    const known = rows.size;
    for (const order of data) {
      const shown = rows.get(order.id);
      if (shown && stageOf(shown.order) !== stageOf(order)) find(shown.node, ".badge").replaceWith(statusBadge(order));
      rows.set(order.id, { order, node: shown?.node ?? row(order) });
    }
    arrange();
    if (rows.size === known) return;
    const sorted = [...rows.values()].sort((a, b) => Date.parse(b.order.created_at) - Date.parse(a.order.created_at));
    fill(list, ...sorted.map(({ node }) => node));
  }

  function arrange() {
    const hasEntries = Boolean(column.querySelector("section:not([hidden])"));
    empty.hidden = rows.size > 0 || hasEntries;
    list.hidden = rows.size === 0;
    heading.hidden = list.hidden || !hasEntries;
  }

  async function loadPage() {
    /** @type {List<Order>} */
    const page = await read(nextPage);
    notice.clear();
    show(page);
    more.hidden = !page.next;
    nextPage = `${firstPage}&after=${encodeURIComponent(page.next ?? "")}`;
  }

  const column = el("div", { class: "stack column" }, pageTitle(text.myOrders));
  fill(main, column);
  const [{ current, past }] = await Promise.all([entrySections(arrange), loadPage()]);
  column.append(current, heading, list, empty, notice.node, more, past);
  arrange();
  poll(firstPage, () => ([...rows.values()].some(({ order }) => order.status === "held" || order.confirming) ? changingPollMs : settledPollMs), show);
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
      el("p", { class: "hint" }, ...describe(order)),
      el("p", { class: "hint" }, dateTime(order.created_at)),
    ),
    el("div", { class: "order-total" }, statusBadge(order), el("strong", {}, money(order.total, order.currency))),
  );
}
