// Giving an order's money back, and taking its units back.

import { read } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { count, list } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { checkbox, controlOf, input, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { isExternal, isManual, methodLabel } from "../kit/methods.js";
import { amount, moneyInput, parseMoney, typedMoney } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { words } from "./messages.js";
import { isOwedForReturn, reasonField, refundable } from "./parts.js";

/**
 * Points out an order that has ended while the shop keeps more than its shipping.
 * @param {FullOrder} order
 */
export function keptNotice(order) {
  const { left } = refundable(order);
  const message = words.refund.kept(amount(left));
  if (!isOwedForReturn(order) && left > 0 && order.live && order.status.startsWith("refund")) {
    const why = order.joined_orders ? words.refund.feeNeeded(list(order.joined_orders)) : words.refund.feeUnneeded;
    return el("p", { class: "notice" }, common.sentences(words.refund.feeKept(amount(left)), why));
  }
  return isOwedForReturn(order) && el("p", { class: "notice" }, message);
}

/**
 * A Refund button while there is money to return, and after that a Restock button.
 * @param {FullOrder} order
 * @param {OrderControl} control
 */
export function refundControl(order, control) {
  if (refundable(order).left > 0) return control(words.refund.open, async () => refund(await read(`/admin/orders/${order.id}`)), words.refund.recorded, "danger");
  return order.live && order.status !== "held" && control(words.restock.open, () => restock(order), words.restock.done, "danger");
}

/** @param {FullOrder} order as it is now, which the page may not show */
async function refund(order) {
  const { payment, left, usual } = refundable(order);
  if (!payment || left === 0) return words.refund.meanwhile;
  const { method } = payment;
  const unitsLeft = order.live ? order.quantity - order.returned : 0;
  const returning = checkbox(words.labels.restock, "restock", { hint: words.refund.restockHint });
  const units = wholeInput(words.refund.units, "restock_quantity", { value: unitsLeft, hint: words.refund.upTo(count(unitsLeft)) });
  const postage = checkbox(words.refund.lessShipping(amount(order.shipping)), "less_shipping", {
    checked: usual < left,
    hint: order.joined_orders && words.refund.alsoPaysFor(list(order.joined_orders)),
  });
  const sum = moneyInput(words.labels.amount, "amount", left, { hint: words.refund.upTo(amount(left)) });
  const keeping = checkbox(words.refund.keep, "keep");
  const effect = el("p", { class: "notice", role: "status" });
  let typed = false;

  /** Suggests an amount for the choices, unless staff have typed their own. */
  function suggestAmount() {
    const some = controlOf(returning).checked ? Number(controlOf(units).value) : 0;
    const partly = Number.isInteger(some) && some > 0 && some < unitsLeft;
    returning.hidden = unitsLeft === 0;
    units.hidden = !controlOf(returning).checked || unitsLeft === 1;
    postage.hidden = partly || order.shipping === 0 || (left <= order.shipping && usual === left);
    const whole = controlOf(postage).checked ? Math.max(0, left - order.shipping) : left;
    if (!typed) controlOf(sum).value = typedMoney(partly ? Math.min(usual, some * order.unit_price) : whole);
    const kept = left - (parseMoney(controlOf(sum).value) ?? left);
    keeping.hidden = some === 0 || partly || kept <= order.shipping;
    setText(effect, keeping.hidden ? "" : words.refund.noGoods(amount(kept)));
  }

  sum.addEventListener("input", () => (typed = true));
  postage.addEventListener("input", () => (typed = false));
  const choices = el("div", { class: "stack", oninput: suggestAmount }, returning, units, postage, sum, effect, keeping);
  suggestAmount();
  const send = postOnce(`/admin/orders/${order.id}/refunds`);
  return ask({
    title: words.refund.title,
    message: howItGoesBack(method),
    fields: [choices, isExternal(method) && input(words.labels.reference, "reference", { hint: words.refund.referenceHint }), reasonField()],
    action: words.refund.action,
    danger: true,
    async submit(values) {
      const back = values.checked("restock") ? values.whole("restock_quantity") : 0;
      if (values.checked("restock") && (back < 1 || back > unitsLeft)) throw fieldError("restock_quantity", words.refund.between(count(1), count(unitsLeft)));
      const asked = values.money("amount");
      const least = Math.min(1, usual);
      if (asked < least || asked > left) throw fieldError("amount", words.refund.between(amount(least), amount(left)));
      if (!keeping.hidden && !values.checked("keep")) throw fieldError("keep", words.refund.keepFault);
      await send({ amount: asked, restock_quantity: back, reference: values.text("reference") || undefined, reason: values.text("reason") });
    },
  });
}

/** @param {string} method */
function howItGoesBack(method) {
  if (isExternal(method)) return words.refund.external;
  return isManual(method) ? words.refund.manual : words.refund.byProvider(methodLabel(method));
}

/** @param {FullOrder} order */
function restock({ id }) {
  const send = postOnce(`/admin/orders/${id}/refunds`);
  return ask({
    title: words.restock.title,
    message: words.restock.message,
    action: words.restock.action,
    danger: true,
    submit: () => send({ restock: true, amount: 0 }),
  });
}
