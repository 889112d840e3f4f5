// Where a sale's units and money went.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count, timer } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { stateName } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { details, figures } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { exportLink, statuses } from "../orders/parts.js";
import { refusalsIn } from "./charts.js";
import { missedSection } from "./demand.js";
import { breakdown } from "./items.js";
import { words } from "./messages.js";
import { testSection } from "./tests.js";

/** @type {import("../../messages.js").ByCode} */
const refusalNames = words.refusals;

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
    return orders[status] ? el("a", { href, "aria-label": `${count(orders[status])} ${stateName(status)}` }, count(orders[status])) : "0";
  }

  fill(
    main,
    saleTabs(sale, exportLink(id)),
    figures([
      [words.figures.paid, amount(report.paid)],
      [words.figures.refunded, amount(report.refunded)],
      [words.report.refundDue, amount(report.refund_due)],
      [words.report.owedForReturns, report.owed_for_returns > 0 && amount(report.owed_for_returns)],
      [words.report.chargedBack, amount(report.charged_back)],
      [words.report.soldOutAfter, report.sold_out_after_ms !== null && elapsed(report.sold_out_after_ms)],
    ]),
    el(
      "div",
      { class: "tallies" },
      section(
        words.figures.units,
        details([
          [words.figures.allotted, count(units.allotted)],
          [words.figures.sold, count(units.sold)],
          [words.figures.held, count(units.held)],
          [words.report.inTests, inTests > 0 && count(inTests)],
          [words.figures.left, count(units.left)],
          [words.figures.givenBack, count(units.given_back)],
        ]),
      ),
      section(words.figures.orders, details(statuses.map((status) => [stateName(status), ordersLink(status)]))),
      section(
        words.figures.refusals,
        refusals.length ? details(refusals.map(([code, n]) => [refusalNames[code] ?? code, count(n)])) : el("p", { class: "muted" }, words.report.nobodyRefused),
      ),
    ),
    demand && demand.wishers > 0 && missedSection(sale, demand),
    testSection(report.test),
    items.node,
  );
}

/** @param {number} ms */
const elapsed = (ms) => (ms < 60_000 ? words.report.seconds((ms / 1000).toFixed(1)) : timer(ms));
