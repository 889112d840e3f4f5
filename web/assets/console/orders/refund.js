// Giving an order's money back, and taking its units back.

import { read } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { checkbox, controlOf, input, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { isExternal, isManual, methodLabel } from "../kit/methods.js";
import { amount, moneyInput, parseMoney, typedMoney } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { isOwedForReturn, reasonField, refundable } from "./parts.js";

/**
 * Points out an order that has ended while the shop keeps more than its shipping.
 * @param {FullOrder} order
 */
export function keptNotice(order) {
  const { left } = refundable(order);
  const message = `The units are back and the order has ended, but the shop has kept ${amount(left)} of its payment. Refund gives that back.`;
  if (!isOwedForReturn(order) && left > 0 && order.live && order.status.startsWith("refund")) {
    const why = order.joined_orders ? `It pays for shipping ${order.joined_orders.join(", ")}.` : "No joined order needs it any more, so refund it.";
    return el("p", { class: "notice" }, `The shop has kept ${amount(left)} of the shipping fee. ${why}`);
  }
  return isOwedForReturn(order) && el("p", { class: "notice" }, message);
}

/**
 * A Refund button while there is money to return, and after that a Restock button.
 * @param {FullOrder} order
 * @param {OrderControl} control
 */
export function refundControl(order, control) {
  if (refundable(order).left > 0) return control("Refund", async () => refund(await read(`/admin/orders/${order.id}`)), "The refund is recorded.", "danger");
  return order.live && order.status !== "held" && control("Restock", () => restock(order), "The units are back in stock.", "danger");
}

/** @param {FullOrder} order as it is now, which the page may not show */
async function refund(order) {
  const { payment, left, usual } = refundable(order);
  if (!payment || left === 0) return "This order has been refunded in the meantime.";
  const { method } = payment;
  const unitsLeft = order.live ? order.quantity - order.returned : 0;
  const returning = checkbox("Put the units back in stock", "restock", { hint: "The order ends when its last unit is back." });
  const units = wholeInput("Units that came back", "restock_quantity", { value: unitsLeft, hint: `Up to ${unitsLeft}.` });
  const postage = checkbox(`Leave out the shipping (${amount(order.shipping)})`, "less_shipping", {
    checked: usual < left,
    hint: order.joined_orders && `It also pays for ${order.joined_orders.join(", ")}.`,
  });
  const sum = moneyInput("Amount", "amount", left, { hint: `Up to ${amount(left)}.` });
  const keeping = checkbox("End the order, and keep the rest of the money", "keep");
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
    setText(effect, keeping.hidden ? "" : `The shopper is left with no goods, and the shop keeps ${amount(kept)}. For a discount, leave the units with them.`);
  }

  sum.addEventListener("input", () => (typed = true));
  postage.addEventListener("input", () => (typed = false));
  const choices = el("div", { class: "stack", oninput: suggestAmount }, returning, units, postage, sum, effect, keeping);
  suggestAmount();
  const send = postOnce(`/admin/orders/${order.id}/refunds`);
  return ask({
    title: "Refund this order?",
    message: howItGoesBack(method),
    fields: [choices, isExternal(method) && input("Reference", "reference", { hint: "Your checkout’s id for the refund, if it is made already." }), reasonField()],
    action: "Yes, refund",
    danger: true,
    async submit(values) {
      const back = values.checked("restock") ? values.whole("restock_quantity") : 0;
      if (values.checked("restock") && (back < 1 || back > unitsLeft)) throw fieldError("restock_quantity", `Enter from 1 to ${unitsLeft}.`);
      const asked = values.money("amount");
      const least = Math.min(1, usual);
      if (asked < least || asked > left) throw fieldError("amount", `Enter from ${amount(least)} to ${amount(left)}.`);
      if (!keeping.hidden && !values.checked("keep")) throw fieldError("keep", "Tick this, or refund more.");
      await send({ amount: asked, restock_quantity: back, reference: values.text("reference") || undefined, reason: values.text("reason") });
    },
  });
}

/** @param {string} method */
function howItGoesBack(method) {
  if (isExternal(method)) return "The shop moves no money. Make the refund at your own checkout. It shows as owed until that reports it, or you give its reference.";
  return isManual(method) ? "The money is yours to send, and then to confirm here." : `The money goes back by itself, through ${methodLabel(method)}.`;
}

/** @param {FullOrder} order */
function restock({ id }) {
  const send = postOnce(`/admin/orders/${id}/refunds`);
  return ask({
    title: "Put the units back in stock?",
    message: "They can be sold again, and this order ends. No money moves.",
    action: "Yes, restock",
    danger: true,
    submit: () => send({ restock: true, amount: 0 }),
  });
}
