// Recording money that has arrived outside any provider.

import { el, setText } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { controlOf } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { isManual } from "../kit/methods.js";
import { amount, moneyInput, parseMoney } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";

/** @type {Record<string, string | undefined>} */
const warnings = {
  expired: " The hold has ended, so the money may become a refund that you owe.",
  cancelled: " The order is cancelled, so all of the money will become a refund that you owe.",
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
  const hint = held && short ? `Enter all that has come for this order, with the ${amount(short.amount)} that came before.` : "";
  const field = moneyInput("Amount that arrived", "amount", total, { hint });
  const effect = el("p", { class: "notice", role: "status" });

  field.addEventListener("input", () => {
    const surplus = (parseMoney(controlOf(field).value) ?? total) - total;
    const unless = held ? ", unless the rest comes while the order is held" : "";
    const less = `This is ${amount(Math.abs(surplus))} short, and does not pay the order. You will owe all ${amount(total + surplus)} back${unless}.`;
    setText(effect, surplus > 0 ? `You will owe ${amount(surplus)} back.` : surplus < 0 ? less : "");
  });

  let outcome = "";
  await ask({
    title: "Has the money arrived?",
    message: `This records a transfer for an order of ${amount(total)}. Only a refund undoes it.${warnings[status] ?? ""}`,
    fields: total > 0 ? [field, effect] : [],
    action: "Yes, it has arrived",
    async submit(values) {
      const arrived = total > 0 ? values.money("amount") : undefined;
      if (arrived === 0) throw fieldError("amount", `Enter ${amount(1)} or more.`);
      /** @type {FullOrder} */
      const after = await sendSurely("POST", `/admin/orders/${id}/mark-paid`, { amount: arrived });
      const unpaid = after.payments.some(({ applied }) => applied) ? "" : ", but it has not paid the order";
      const debt = owed(after.refunds) ? ` You owe the shopper ${amount(owed(after.refunds))}.` : "";
      outcome = `The payment is recorded${unpaid}.${debt}`;
    },
  });
  return outcome;
}
