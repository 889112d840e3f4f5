// One sale. The server has drawn the product; this adds the clock, the stock and buying.

import { hasCode } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { currentUser, withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { isLive, ordersIn } from "../order/orders.js";
import { firstReads } from "../sale/first-reads.js";
import { SalePage } from "../sale/page.js";
import { emptyState, nameTab, pageTitle } from "../ui/parts.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  if (!firstReads) return renderGone(main, id, false);
  try {
    const page = new SalePage(main, await firstReads.sale, addressBar());
    addEventListener("popstate", () => page.draw());
    await page.run(firstReads.shopper, () => renderGone(main, id, true));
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

/** @returns {import("../sale/page.js").Router} one that keeps the product in the page's address */
function addressBar() {
  let listScroll = 0;
  return {
    query: () => location.search,
    go(link, draw) {
      if (link.search) listScroll = scrollY;
      history.pushState(null, "", link.href);
      draw();
      scrollTo(0, link.search ? 0 : listScroll);
    },
    opened(title) {
      nameTab(title);
      document.querySelector("nav [data-sign-in]")?.setAttribute("href", withReturn("/sign-in"));
    },
  };
}
