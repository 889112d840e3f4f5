// The orders of the shop, of one sale or of one shopper.

import { ApiError, read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { can } from "../kit/context.js";
import { checkbox, input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { amount } from "../kit/money.js";
import { button, empty, heading, inWords, pictured } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { errorMessage } from "../kit/toast.js";
import { exportPath, goods, orderBadges, shopperOf, statuses } from "./parts.js";
import { Selection } from "./selection.js";
import { shipMany } from "./ship-many.js";

const scopes = ["sale_id", "user_id"];
const searches = ["q", "status", "created_from", "created_to", "needs_attention"];

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf(...scopes, ...searches);
  const saleId = filters.get("sale_id");
  const searching = searches.some((name) => filters.has(name));
  const selection = new Selection(filters, () => orders.rows, reload);
  // An order's page is told the filters, so that its way back keeps them.
  const link = (/** @type {Order} */ { id }) => el("a", { href: `/admin/orders/${id}?${new URLSearchParams({ list: `${filters}` })}` }, id);
  /** @type {PagedTable<FullOrder>} */
  const orders = new PagedTable(
    [
      ["Order", (order) => el("div", { class: "ticked" }, selection.box(order), pictured(order.picture, link(order), goods(order)))],
      ["Shopper", shopperOf],
      ["Placed", (order) => when(order.created_at)],
      ["Status", orderBadges],
      ["Total", (order) => amount(order.total), "number"],
    ],
    empty(searching ? "No order matches." : "No orders yet."),
  );

  async function reload() {
    await orders.load(`/admin/orders?${filters}`);
    selection.clear();
  }

  // A list that is refused, as for dates in the wrong order, still shows the filters that would mend it.
  const loading = reload().catch((error) => fill(orders.node, empty(refusalOf(error))));
  /** @type {[Sale | null, void]} */
  const [sale] = await Promise.all([saleId ? read(`/admin/sales/${saleId}`) : null, loading]);
  const actions = [
    can("manager") && button("Ship many", () => shipMany().then(reload)),
    el("a", { class: "button", href: exportPath(filters), download: "orders.xlsx" }, "Export this list"),
  ];
  const lead = filters.has("user_id") && el("span", {}, "Only one shopper’s. ", el("a", { href: "/admin/orders" }, "Show everyone’s"));
  fill(main, sale ? saleTabs(sale, ...actions) : heading("Orders", { lead, actions }), searchForm(), selection.node, orders.node);
}

/** @param {unknown} error */
const refusalOf = (error) => (error instanceof ApiError && error.problem.reason === "days_reversed" ? "“Placed until” must not be before “Placed from”." : errorMessage(error));

function searchForm() {
  /** @type {[string, string][]} */
  const choices = statuses.map((status) => [status, inWords(status)]);
  const value = (/** @type {string} */ name) => query.get(name) ?? "";
  const form = filterForm(
    "Search",
    input("Name, address, email or number", "q", { type: "search", value: value("q") }),
    select("Status", "status", [["", "Any"], ...choices], { value: value("status") }),
    input("Placed from", "created_from", { type: "date", value: value("created_from") }),
    input("Placed until", "created_to", { type: "date", value: value("created_to") }),
    checkbox("Needs attention", "needs_attention", { value: "true", checked: value("needs_attention") === "true" }),
    ...[...filtersOf(...scopes)].map(([name, id]) => el("input", { type: "hidden", name, value: id })),
  );
  form.classList.add("order-filters");
  return form;
}
