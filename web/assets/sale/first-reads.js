// Asks at once for all that a sale's page needs.

import { read } from "../lib/api.js";
import { startClock } from "../lib/clock.js";
import { find } from "../lib/dom.js";
import { currentUser } from "../lib/session.js";
import { ordersIn } from "../order/orders.js";

/** @param {string} path */
function start(path) {
  /** @type {Promise<Sale>} */
  const sale = Promise.all([read(path), startClock()]).then(([sale]) => sale);
  const shopper = currentUser().then(async (user) => ({ user, orders: user ? await ordersIn(path.slice("/sales/".length)) : [] }));
  // The view reports a failure once it has loaded.
  Promise.allSettled([sale, shopper]);
  return { sale, shopper };
}

const { path } = find(document, "main").dataset;

/** This is null in the empty shell, with which the server answers for an unknown sale. */
export const firstReads = path ? start(path) : null;
