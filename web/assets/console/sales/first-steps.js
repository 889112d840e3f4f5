// The way from an empty shop to its first sale.

import { read } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { can, shop } from "../kit/context.js";
import { linkButton } from "../kit/page.js";
import { words } from "./messages.js";

export async function firstSteps() {
  /** @type {List<Product>} */
  const products = await read("/admin/products?limit=1");
  const stocked = products.data.length > 0;
  const branded = Boolean(shop.logo || shop.colour) || shop.time_zone !== "UTC";
  return el(
    "ol",
    { class: "panel first-steps measure", "aria-label": words.firstSteps.title },
    can("owner") && step(words.firstSteps.brand, words.firstSteps.brandLead, branded, linkButton(words.firstSteps.settings, "/admin/settings")),
    step(
      words.firstSteps.stock,
      words.firstSteps.stockLead,
      stocked,
      linkButton(words.firstSteps.importFile, "/admin/import", stocked ? "" : "primary"),
      linkButton(words.firstSteps.addProduct, "/admin/products/new"),
    ),
    step(words.firstSteps.schedule, words.firstSteps.scheduleLead, false, stocked && linkButton(words.newSale, "/admin/sales/new", "primary")),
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
