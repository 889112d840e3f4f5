// The heading and tabs that the pages of one sale share.

import { el } from "../../lib/dom.js";
import { can } from "./context.js";
import { badge, heading } from "./page.js";
import { when } from "./time.js";

/** @type {Record<string, string>} */
export const modeNames = { first_come: "First come", queue: "Waiting room", draw: "Draw" };

/**
 * The sale's state, or "withdrawn" or "draft" if shoppers cannot see it.
 * @param {Sale} sale
 */
export const displayState = (sale) => (sale.archived ? "withdrawn" : sale.draft ? "draft" : sale.state);

/**
 * @param {Sale} sale
 * @param {...import("../../lib/dom.js").Child} actions
 */
export function saleTabs(sale, ...actions) {
  const home = `/admin/sales/${sale.id}`;
  const lead = `${modeNames[sale.mode]} · ${when(sale.starts_at, sale.time_zone)} to ${when(sale.ends_at, sale.time_zone)}`;
  return el(
    "div",
    { class: "stack" },
    heading(sale.product.title, { lead, badge: badge(displayState(sale)), back: ["Sales", "/admin/sales"], actions }),
    el(
      "nav",
      { class: "tabs", "aria-label": "This sale" },
      tab("Live", home),
      tab("Orders", `/admin/orders?sale_id=${sale.id}`),
      tab("Report", `${home}/report`),
      can("manager") && tab("Edit", `${home}/edit`),
      tab("Preview", `${home}/preview`),
      can("manager") && tab("Codes", `${home}/codes`),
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
