// The columns of a table of sales.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { unitsLeft } from "../../sale/state.js";
import { can } from "../kit/context.js";
import { badge, linkButton, pictured } from "../kit/page.js";
import { displayState, modeNames, saleName } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";

/** @type {import("../kit/table.js").Column<Sale>[]} */
export const saleColumns = [
  ["Sale", (sale) => pictured(sale.product.pictures[0], saleLink(sale), kindOf(sale))],
  ["State", (sale) => badge(displayState(sale))],
  ["Starts", (sale) => when(sale.starts_at, sale.time_zone)],
  ["Ends", (sale) => when(sale.ends_at, sale.time_zone)],
  ["Taken", taken, "number"],
  ["Actions", (sale) => can("manager") && linkButton("Copy", `/admin/sales/${sale.id}/copy`, "small"), "actions"],
];

/** @param {Sale} sale */
const saleLink = (sale) => el("a", { href: `/admin/sales/${sale.id}${sale.draft ? "/preview" : ""}` }, saleName(sale));

/** @param {Sale} sale */
const kindOf = ({ mode, products }) => modeNames[mode] + (products.length > 1 ? ` · ${count(products.length)} products` : "");

/** @param {Sale} sale */
function taken(sale) {
  const allotted = sale.items.reduce((sum, item) => sum + item.allotted, 0);
  const givenBack = sale.items.reduce((sum, item) => sum + item.given_back, 0);
  return `${count(allotted - givenBack - unitsLeft(sale))} of ${count(allotted)}`;
}
