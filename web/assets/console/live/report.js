// Where a sale's units and money went.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count, timer } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { amount } from "../kit/money.js";
import { details, figures, inWords } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { exportLink, statuses } from "../orders/parts.js";
import { refusalsIn } from "./charts.js";
import { missedSection } from "./demand.js";
import { breakdown } from "./items.js";
import { testSection } from "./tests.js";

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  /** @type {[Live, SaleReport]} */
  const [live, report] = await Promise.all([read(`/admin/sales/${id}/live`), read(`/admin/sales/${id}/report`)]);
  const { sale, totals } = live;
  /** @type {Schemas["Demand"] | undefined} */
  const demand = sale.mode === "queue" && sale.state !== "upcoming" ? await read(`/admin/sales/${id}/demand?missed=true`) : undefined;
  const items = breakdown();
  items.draw(live, report);
  const { units, orders } = report;
  const inTests = report.test.units.held + report.test.units.sold;
  const refusals = refusalsIn(totals).sort(([, a], [, b]) => b - a);

  /** @param {string} status */
  function ordersLink(status) {
    const href = `/admin/orders?sale_id=${id}&status=${status}`;
    return orders[status] ? el("a", { href, "aria-label": `${count(orders[status])} ${inWords(status)}` }, count(orders[status])) : "0";
  }

  fill(
    main,
    saleTabs(sale, exportLink(id)),
    figures([
      ["Paid", amount(report.paid)],
      ["Refunded", amount(report.refunded)],
      ["Still to refund", amount(report.refund_due)],
      ["Owed for returns", report.owed_for_returns > 0 && amount(report.owed_for_returns)],
      ["Charged back", amount(report.charged_back)],
      ["Sold out after", report.sold_out_after_ms !== null && elapsed(report.sold_out_after_ms)],
    ]),
    el(
      "div",
      { class: "tallies" },
      section(
        "Units",
        details([
          ["Allotted", count(units.allotted)],
          ["Sold", count(units.sold)],
          ["Held", count(units.held)],
          ["In test orders", inTests > 0 && count(inTests)],
          ["Left", count(units.left)],
          ["Given back", count(units.given_back)],
        ]),
      ),
      section("Orders", details(statuses.map((status) => [inWords(status), ordersLink(status)]))),
      section(
        "Refusals",
        refusals.length ? details(refusals.map(([code, n]) => [inWords(code), count(n)])) : el("p", { class: "muted" }, "Nobody was refused."),
      ),
    ),
    demand && demand.wishers > 0 && missedSection(sale, demand),
    testSection(report.test),
    items.node,
  );
}

/** @param {number} ms */
const elapsed = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : timer(ms));
