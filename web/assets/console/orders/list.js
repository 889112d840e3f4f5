// The orders of the shop, of one sale or of one shopper.

import { ApiError, read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { can } from "../kit/context.js";
import { checkbox, input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { common, stateName } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { button, empty, heading, pictured } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { errorMessage } from "../kit/toast.js";
import { words } from "./messages.js";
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
      [words.labels.order, (order) => el("div", { class: "ticked" }, selection.box(order), pictured(order.picture, link(order), goods(order)))],
      [words.labels.shopper, shopperOf],
      [words.labels.placed, (order) => when(order.created_at)],
      [common.status, orderBadges],
      [words.labels.total, (order) => amount(order.total), "number"],
    ],
    empty(searching ? words.list.noMatch : words.list.none),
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
    can("manager") && button(words.list.shipMany, () => shipMany().then(reload)),
    el("a", { class: "button", href: exportPath(filters), download: "orders.xlsx" }, words.list.exportAll),
  ];
  const lead = filters.has("user_id") && el("span", {}, words.list.oneShopper, " ", el("a", { href: "/admin/orders" }, words.list.everyones));
  fill(main, sale ? saleTabs(sale, ...actions) : heading(common.sections.orders, { lead, actions }), searchForm(), selection.node, orders.node);
}

/** @param {unknown} error */
const refusalOf = (error) => (error instanceof ApiError && error.problem.reason === "days_reversed" ? words.list.daysReversed : errorMessage(error));

function searchForm() {
  /** @type {[string, string][]} */
  const choices = statuses.map((status) => [status, stateName(status)]);
  const value = (/** @type {string} */ name) => query.get(name) ?? "";
  const form = filterForm(
    common.search,
    input(words.list.search, "q", { type: "search", value: value("q") }),
    select(common.status, "status", [["", common.any], ...choices], { value: value("status") }),
    input(words.list.from, "created_from", { type: "date", value: value("created_from") }),
    input(words.list.until, "created_to", { type: "date", value: value("created_to") }),
    checkbox(words.list.needsAttention, "needs_attention", { value: "true", checked: value("needs_attention") === "true" }),
    ...[...filtersOf(...scopes)].map(([name, id]) => el("input", { type: "hidden", name, value: id })),
  );
  form.classList.add("order-filters");
  return form;
}
