// A sale's test orders and test payments, which its other figures leave out.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { amount } from "../kit/money.js";
import { details } from "../kit/page.js";
import { sum } from "./charts.js";
import { words } from "./messages.js";

/** @param {SaleReport["test"]} test */
export function testSection({ units, orders, paid, refunded, refund_due: due, owed_for_returns: owed, charged_back: lost }) {
  const placed = sum(Object.values(orders));
  if (placed + paid + lost === 0) return false;
  return section(
    words.tests.title,
    el("p", { class: "muted" }, words.tests.about),
    details([
      [words.tests.orders, count(placed)],
      [words.tests.units, count(units.held + units.sold)],
      [words.tests.paid, amount(paid)],
      [words.tests.refunded, refunded > 0 && amount(refunded)],
      [words.tests.refundDue, due > 0 && amount(due)],
      [words.tests.owedForReturns, owed > 0 && amount(owed)],
      [words.tests.chargedBack, lost > 0 && amount(lost)],
    ]),
  );
}
