// A held order's timer, and the way to cancel it.

import { now, tick } from "../lib/clock.js";
import { el, fill, setText } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { text } from "../messages.js";
import { Notice } from "../ui/notice.js";
import { taskButton } from "../ui/parts.js";
import { changeOrder, isLastAttempt, ordersIn } from "./orders.js";

/** @param {() => Order} latest called at every tick, since a hold can be extended */
export function holdTimer(latest) {
  const label = el("span");
  const digits = el("strong", { role: "timer" });
  const node = el("p", { class: "hold spread" }, label, digits);
  tick(node, () => {
    const leftMs = Date.parse(latest().expires_at) - now();
    setText(label, leftMs > 0 ? text.order.heldFor : text.order.holdOver);
    setText(digits, timer(leftMs));
  });
  return node;
}

/**
 * @param {Order} order
 * @param {(order: Order) => void} onCancelled
 */
export function cancelControl(order, onCancelled) {
  const notice = new Notice();
  const cancel = () => changeOrder(order, "cancel", undefined, ({ status }) => status !== "held").then(onCancelled, (error) => notice.fail(error));
  const start = taskButton("button", text.order.cancel, () => ask().catch((error) => notice.fail(error)));
  const keep = el("button", { class: "button", "aria-describedby": "cancel-question", onclick: back }, text.order.keep);
  const yes = taskButton("button danger", text.order.yesCancel, cancel);
  const node = el("div", { class: "stack" }, start, notice.node);

  async function ask() {
    const own = await ordersIn(order.sale_id);
    const { payments = [] } = own.find(({ id }) => id === order.id) ?? order;
    const consequences = [
      text.order.confirmCancel,
      (await isLastAttempt(order, own)) && text.order.lastAttempt,
      payments.some(({ instructions, status }) => instructions || status === "paid") && text.order.moneySent,
    ];
    const question = el("p", { id: "cancel-question", class: "lines" }, consequences.filter(Boolean).join("\n"));
    notice.clear();
    fill(node, question, el("div", { class: "halves" }, keep, yes), notice.node);
    keep.focus();
  }

  function back() {
    notice.clear();
    fill(node, start, notice.node);
    start.focus();
  }

  return node;
}
