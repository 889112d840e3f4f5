// One sale. The server has drawn the product; this adds the clock, the stock and buying.

import { hasCode } from "../lib/api.js";
import { tick } from "../lib/clock.js";
import { el, fill } from "../lib/dom.js";
import { currentUser } from "../lib/session.js";
import { text } from "../messages.js";
import { isLive, ordersIn } from "../order/orders.js";
import { firstReads } from "../sale/first-reads.js";
import { SalePage } from "../sale/page.js";
import { dropWords } from "../sale/steps.js";
import { watchSale } from "../sale/watch.js";
import { emptyState, pageTitle } from "../ui/parts.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  if (!firstReads) return renderGone(main, id, false);
  try {
    await mount(main, await firstReads.sale, firstReads.shopper);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    await renderGone(main, id, true);
  }
}

/**
 * The page of a sale that is not there. An order outlives a withdrawn sale, so its shopper is led to it.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {boolean} existed whether the sale is known to have been there
 */
async function renderGone(main, id, existed) {
  /** @type {Order[]} */
  const orders = await currentUser()
    .then((user) => (user ? ordersIn(id) : []))
    .catch(() => []);
  if (!existed && orders.length === 0) return renderNotFound(main);
  const { title, body, orderStands } = text.withdrawn;
  const order = orders.find(isLive);
  main.className = "";
  if (!order) return fill(main, emptyState(pageTitle(title), body));
  const onward = el("a", { class: "button primary", href: `/orders/${order.id}` }, text.order.view);
  fill(main, el("div", { class: "empty" }, pageTitle(title), el("p", {}, orderStands), onward));
}

/**
 * @param {HTMLElement} main
 * @param {Sale} sale
 * @param {Promise<{user: User | null, orders: Order[]}>} shopper
 */
async function mount(main, sale, shopper) {
  const page = new SalePage(main, sale);
  tick(page.panel, () => page.draw());
  watchSale(
    sale,
    (latest) => (page.sale = latest),
    () => renderGone(main, sale.id, true),
  );
  page.admit(await shopper);
  if (sale.mode !== "draw") return;
  await dropWords();
  page.panel.append((await import("../drop/facts.js")).drawFacts(sale.id));
}
