// Recording money that has arrived outside any provider.

import { el, setText } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { controlOf } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { isManual } from "../kit/methods.js";
import { amount, moneyInput, parseMoney } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";
import { words } from "./messages.js";

/** @type {Record<string, string | undefined>} */
const warnings = {
  expired: words.markPaid.expired,
  cancelled: words.markPaid.cancelled,
};

/** @param {Refund[]} refunds */
const owed = (refunds) => refunds.filter(({ status }) => status === "pending").reduce((sum, refund) => sum + refund.amount, 0);

/**
 * Resolves to words for what came of it, since the order may have changed while the dialog was open.
 * @param {FullOrder} order
 */
export async function markPaid({ id, total, status, payments, refunds }) {
  const held = status === "held";
  const short = payments.find((payment) => isManual(payment.method) && refunds.some((refund) => refund.payment_id === payment.id && refund.status === "pending"));
  const hint = held && short ? words.markPaid.inAll(amount(short.amount)) : "";
  const field = moneyInput(words.markPaid.amount, "amount", total, { hint });
  const effect = el("p", { class: "notice", role: "status" });

  field.addEventListener("input", () => {
    const surplus = (parseMoney(controlOf(field).value) ?? total) - total;
    const owe = held ? words.markPaid.oweAllUnless : words.markPaid.oweAll;
    const less = common.sentences(words.markPaid.short(amount(Math.abs(surplus))), owe(amount(total + surplus)));
    setText(effect, surplus > 0 ? words.markPaid.oweSurplus(amount(surplus)) : surplus < 0 ? less : "");
  });

  let outcome = "";
  await ask({
    title: words.markPaid.title,
    message: common.sentences(words.markPaid.message(amount(total)), warnings[status]),
    fields: total > 0 ? [field, effect] : [],
    action: words.markPaid.action,
    async submit(values) {
      const arrived = total > 0 ? values.money("amount") : undefined;
      if (arrived === 0) throw fieldError("amount", words.markPaid.atLeast(amount(1)));
      /** @type {FullOrder} */
      const after = await sendSurely("POST", `/admin/orders/${id}/mark-paid`, { amount: arrived });
      const recorded = after.payments.some(({ applied }) => applied) ? words.markPaid.recorded : words.markPaid.recordedUnpaid;
      const debt = owed(after.refunds);
      outcome = common.sentences(recorded, debt > 0 && words.markPaid.debt(amount(debt)));
    },
  });
  return outcome;
}
