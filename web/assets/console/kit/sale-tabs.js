// The heading and tabs that the pages of one sale share.

import { el } from "../../lib/dom.js";
import { can } from "./context.js";
import { common, modeNames } from "./messages.js";
import { badge, heading } from "./page.js";
import { nameVariant } from "./refusals.js";
import { when } from "./time.js";

export { modeNames };

/** @param {Sale} sale */
export const saleName = (sale) => sale.title || sale.product.title;

/**
 * A variant's name, after its product's title.
 * @param {{title: string}} product
 * @param {{name: string, sku: string | null}} variant
 */
export const fullName = ({ title }, { name, sku }) => [title, name || sku].filter(Boolean).join(" · ");

/**
 * Names an item by its product too, unless the sale has no other.
 * @param {Sale} sale
 * @param {Sale["items"][number]} item
 */
export function itemName(sale, item) {
  const product = sale.products.find(({ id }) => id === item.product_id) ?? sale.product;
  return sale.products.length > 1 ? fullName(product, item) : item.name || item.sku || product.title;
}

/**
 * The sale's state as staff know it. It tells whether shoppers can see the sale, and how a draw came out.
 * @param {Sale} sale
 */
export function displayState(sale) {
  if (sale.archived) return "withdrawn";
  if (sale.draft) return sale.closed_at ? "ended" : "draft";
  if (sale.mode !== "draw" || sale.state !== "ended") return sale.state;
  if (sale.paused && !sale.closed_at) return "paused";
  if (sale.drawn_at) return "drawn";
  return sale.closed_at ? "called_off" : "awaiting_draw";
}

/**
 * @param {Sale} sale
 * @param {...import("../../lib/dom.js").Child} actions
 */
export function saleTabs(sale, ...actions) {
  for (const item of sale.items) nameVariant(item.variant_id, itemName(sale, item));
  const home = `/admin/sales/${sale.id}`;
  const lead = `${modeNames[sale.mode]} · ${common.fromTo(when(sale.starts_at, sale.time_zone), when(sale.ends_at, sale.time_zone))}`;
  return el(
    "div",
    { class: "stack" },
    heading(saleName(sale), { lead, badge: badge(displayState(sale)), back: [common.sections.sales, "/admin/sales"], actions }),
    el(
      "nav",
      { class: "tabs", "aria-label": common.saleTabs.name },
      tab(common.saleTabs.live, home),
      tab(common.saleTabs.orders, `/admin/orders?sale_id=${sale.id}`),
      tab(common.saleTabs.groups, `${home}/groups`),
      tab(common.saleTabs.report, `${home}/report`),
      can("manager") && tab(common.saleTabs.edit, `${home}/edit`),
      tab(common.saleTabs.preview, `${home}/preview`),
      can("manager") && tab(common.saleTabs.codes, `${home}/codes`),
      can("manager") && tab(common.saleTabs.copy, `${home}/copy`),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} href
 */
function tab(label, href) {
  return el("a", { href, "aria-current": href.split("?")[0] === location.pathname && "page" }, label);
}
