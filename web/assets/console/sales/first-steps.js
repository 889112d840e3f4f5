// The way from an empty shop to its first sale.

import { read } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { can, shop } from "../kit/context.js";
import { linkButton } from "../kit/page.js";

export async function firstSteps() {
  /** @type {List<Product>} */
  const products = await read("/admin/products?limit=1");
  const stocked = products.data.length > 0;
  const branded = Boolean(shop.logo || shop.colour) || shop.time_zone !== "UTC";
  return el(
    "ol",
    { class: "panel first-steps measure", "aria-label": "First steps" },
    can("owner") && step("Make the shop yours", "Give it a name, a logo, a colour and a time zone.", branded, linkButton("Open settings", "/admin/settings")),
    step(
      "Add what you sell",
      "Bring a CSV file from Shopify or WooCommerce, or type in one product.",
      stocked,
      linkButton("Import a file", "/admin/import", stocked ? "" : "primary"),
      linkButton("Add a product", "/admin/products/new"),
    ),
    step("Schedule a sale", "Set its price, units and time. It stays a draft until you publish it.", false, stocked && linkButton("New sale", "/admin/sales/new", "primary")),
  );
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {boolean} done
 * @param {...import("../../lib/dom.js").Child} actions
 */
function step(title, lead, done, ...actions) {
  const body = el("div", { class: "stack" }, el("h2", {}, title), el("p", { class: "muted" }, lead), el("div", { class: "row" }, ...actions));
  return el("li", { "data-done": done }, body);
}
