// The ways out of the element: to the merchant's checkout, and to the shop's own pages.

import { read, request, withRetries } from "../lib/api.js";
import { whileBusy } from "../lib/dom.js";
import { shopper, whileShown } from "./session.js";
import { origin } from "./shop.js";

/**
 * Goes straight to the merchant's checkout if that needs no address, and otherwise to the order's page.
 * @param {Order} order a held one
 */
export async function checkOut(order) {
  const path = `/orders/${order.id}`;
  /** @type {List<PaymentMethod>} */
  const { data } = await read(`${path}/payment-methods`);
  const way = data.find(({ method, needs_address: needsAddress }) => method === "external" && !needsAddress);
  if (!way) return visit(origin + path);
  /** @type {With<Payment, "url">} */
  const { url } = await withRetries(() => request("POST", `${path}/payments`, { method: way.method }));
  location.assign(url);
}

/**
 * Has a link to one of the shop's pages arrive signed in.
 * @param {Event} event
 */
export function followSignedIn(event) {
  const click = /** @type {MouseEvent} */ (event);
  const link = /** @type {Element} */ (click.target).closest("a");
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  if (!shopper.identity?.session || link.origin !== origin || link.pathname.startsWith("/api/")) return;
  click.preventDefault();
  whileBusy(link, () => visit(link.href));
}

/**
 * The fragment carries a new token of the merchant's, which works once. Without one, the page leads to sign-in.
 * @param {string} address
 */
async function visit(address) {
  const token = await shopper.identity?.freshToken().catch(() => null);
  await whileShown(() => location.assign(token ? `${address}#token=${token}` : address));
}
