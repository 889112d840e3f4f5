// One order.

import { Draft } from "../checkout/draft.js";
import { readCheckoutOptions } from "../checkout/options.js";
import { OrderPage } from "../checkout/page.js";
import { hasCode, read } from "../lib/api.js";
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
    const [order] = await Promise.all([read(`/orders/${id}`), startClock()]);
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
