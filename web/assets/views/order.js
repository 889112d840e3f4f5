// One order.

import { Draft } from "../checkout/draft.js";
import { readCheckoutOptions } from "../checkout/options.js";
import { OrderPage } from "../checkout/page.js";
import { hasCode, read, request } from "../lib/api.js";
import { startClock } from "../lib/clock.js";
import { fill } from "../lib/dom.js";
import { requireUser } from "../lib/session.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  const user = await requireUser();
  if (!user) return;
  try {
    /** @type {[Order, void]} */
    const [order] = await Promise.all([read(`/orders/${id}`).then(withWaiver), startClock()]);
    const page = new OrderPage(order, await readCheckoutOptions(order, user), new Draft(user));
    fill(main, page.node);
    if (new URLSearchParams(location.search).has("returned")) {
      history.replaceState(null, "", location.pathname);
      page.confirmPayment();
    }
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    renderNotFound(main);
  }
}

/**
 * An order that got its address before another was paid has yet to join that one's parcel. Sending the address again does it.
 * @param {Order} order
 * @returns {Promise<Order> | Order}
 */
function withWaiver(order) {
  const mayJoin = order.status === "held" && order.parcel && order.shipping && !order.joined_to && !order.payments?.length;
  return mayJoin ? request("POST", `/orders/${order.id}/checkout`, { ...order.address }).catch(() => order) : order;
}
