// The orders of the shop, of one sale or of one shopper.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { can } from "../kit/context.js";
import { input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { amount } from "../kit/money.js";
import { button, empty, heading, inWords, pictured } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { exportLink, goods, orderBadges, statuses } from "./parts.js";
import { shipMany } from "./shipping.js";

/** @type {import("../kit/table.js").Column<FullOrder>[]} */
const columns = [
  ["Order", (order) => pictured(order.picture, el("a", { href: `/admin/orders/${order.id}` }, order.id), goods(order))],
  ["Shopper", (order) => order.email || order.address?.name || "No email"],
  ["Placed", (order) => when(order.created_at)],
  ["Status", orderBadges],
  ["Total", (order) => amount(order.total), "number"],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("sale_id", "user_id", "q", "status");
  const saleId = filters.get("sale_id");
  const searching = filters.has("q") || filters.has("status");
  const orders = new PagedTable(columns, empty(searching ? "No order matches." : "No orders yet."));
  /** @type {[Sale | null, void]} */
  const [sale] = await Promise.all([saleId ? read(`/admin/sales/${saleId}`) : null, orders.load(`/admin/orders?${filters}`)]);

  const actions = [can("manager") && button("Ship many", () => shipMany().then(() => orders.load())), exportLink(saleId)];
  const lead = filters.has("user_id") && el("span", {}, "Only one shopper’s. ", el("a", { href: "/admin/orders" }, "Show everyone’s"));
  /** @type {[string, string][]} */
  const choices = statuses.map((status) => [status, inWords(status)]);
  fill(
    main,
    sale ? saleTabs(sale, ...actions) : heading("Orders", { lead, actions }),
    filterForm(
      "Search",
      input("Email, order id or payment reference", "q", { type: "search", value: query.get("q") ?? "" }),
      select("Status", "status", [["", "Any"], ...choices], { value: query.get("status") ?? "" }),
      ...[...filtersOf("sale_id", "user_id")].map(([name, value]) => el("input", { type: "hidden", name, value })),
    ),
    orders.node,
  );
}
