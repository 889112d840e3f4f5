// The columns of a table of sales.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { unitsLeft } from "../../sale/state.js";
import { can } from "../kit/context.js";
import { common } from "../kit/messages.js";
import { badge, linkButton, pictured } from "../kit/page.js";
import { displayState, modeNames, saleName } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { words } from "./messages.js";

/** @type {import("../kit/table.js").Column<Sale>[]} */
export const saleColumns = [
  [words.columns.sale, (sale) => pictured(sale.product.pictures[0], saleLink(sale), kindOf(sale))],
  [words.columns.state, (sale) => badge(displayState(sale))],
  [words.fields.starts, (sale) => when(sale.starts_at, sale.time_zone)],
  [words.fields.ends, (sale) => when(sale.ends_at, sale.time_zone)],
  [words.columns.taken, taken, "number"],
  [common.actions, (sale) => can("manager") && linkButton(common.copy, `/admin/sales/${sale.id}/copy`, "small"), "actions"],
];

/** @param {Sale} sale */
const saleLink = (sale) => el("a", { href: `/admin/sales/${sale.id}${sale.draft ? "/preview" : ""}` }, saleName(sale));

/** @param {Sale} sale */
const kindOf = ({ mode, products }) => (products.length > 1 ? words.columns.kind(modeNames[mode], count(products.length)) : modeNames[mode]);

/** @param {Sale} sale */
function taken(sale) {
  const allotted = sale.items.reduce((sum, item) => sum + item.allotted, 0);
  const givenBack = sale.items.reduce((sum, item) => sum + item.given_back, 0);
  return words.columns.share(count(allotted - givenBack - unitsLeft(sale)), count(allotted));
}
