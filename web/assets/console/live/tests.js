// A sale's test orders and test payments, which its other figures leave out.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { amount } from "../kit/money.js";
import { details } from "../kit/page.js";
import { sum } from "./charts.js";

/** @param {SaleReport["test"]} test */
export function testSection({ units, orders, paid, refunded, refund_due: due, owed_for_returns: owed, charged_back: lost }) {
  const placed = sum(Object.values(orders));
  if (placed + paid + lost === 0) return false;
  return section(
    "Tests",
    el("p", { class: "muted" }, "Test shoppers’ orders and sandbox payments are counted here, and not as orders, units sold or money."),
    details([
      ["Test orders", count(placed)],
      ["Their units", count(units.held + units.sold)],
      ["Paid in tests", amount(paid)],
      ["Refunded in tests", refunded > 0 && amount(refunded)],
      ["Still to refund in tests", due > 0 && amount(due)],
      ["Owed for returns in tests", owed > 0 && amount(owed)],
      ["Charged back in tests", lost > 0 && amount(lost)],
    ]),
  );
}
