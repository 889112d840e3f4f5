// Choosing a way to pay, and starting the payment.

import { ApiError, hasCode, pause, request } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { el, whileBusy } from "../lib/dom.js";
import { dateTime, duration, money } from "../lib/format.js";
import { text } from "../messages.js";
import { facts } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { section } from "../ui/section.js";
import { words } from "./messages.js";
import { isExternal, labelOf, openTransfer, shortTransfer } from "./methods.js";
import { review } from "./review.js";

/** With the pause below, this retries for at least ten minutes, which outlasts a long queue at the provider. */
const maxTries = 300;
/** Keeps a waiting shopper well under the route's rate limit. */
const shortestPauseMs = 2000;

/**
 * @param {Order} order which is held
 * @param {PaymentMethod[]} methods those that can pay it as it stands
 * @param {CheckoutOptions} options
 * @param {(payment: Payment) => void} onStarted
 * @param {() => Promise<void>} reread shows the order as it now stands
 */
export function paySection(order, methods, { terms, contact }, onStarted, reread) {
  const short = shortTransfer(order, methods);
  const transfer = openTransfer(order) ?? (short?.instructions ? short : undefined);
  const notice = new Notice();
  const ways = el("div", { class: "stack" });

  /** @type {PaymentMethod | undefined} the way that was pressed last, which ends the wait for any other */
  let chosen;

  /** @param {PaymentMethod} way */
  async function pay(way) {
    const wanted = () => chosen === way && ways.isConnected;
    try {
      const payment = await start(order, way.method, wanted, (error) => notice.say(whyWaiting(error, way, ways.children.length > 1)));
      if (!payment || !wanted()) return;
      notice.clear();
      onStarted(payment);
    } catch (error) {
      // An earlier try, whose answer was lost, may have paid the order.
      if (wanted() && hasCode(error, "invalid_state")) await reread();
      if (wanted()) notice.fail(error);
    }
  }

  /**
   * @param {PaymentMethod} way
   * @param {HTMLElement} button
   */
  function choose(way, button) {
    if (chosen !== way || button.ariaBusy !== "true") notice.clear();
    chosen = way;
    whileBusy(button, () => pay(way));
  }

  // Online methods come before manual ones, and the first gets the primary button.
  for (const way of [...methods].sort((a, b) => Number(a.manual) - Number(b.manual))) {
    if (way.method === transfer?.method) continue;
    const className = transfer || ways.hasChildNodes() ? "button" : "button primary large";
    const button = el("button", { class: className }, buttonLabel(way, order));
    button.addEventListener("click", () => choose(way, button));
    const lengthens = now() + way.hold_seconds * 1000 > Date.parse(order.expires_at) && way.hold_seconds > 0;
    const hint = [way.manual && words.pay.manualHint, isExternal(way) && words.pay.externalHint, lengthens && words.pay.longerHold(duration(way.hold_seconds))].filter(Boolean).join(" ");
    ways.append(el("div", { class: "field" }, button, hint && el("p", { class: "hint centred" }, hint)));
  }

  const any = ways.hasChildNodes();
  const lastStep = [review(order, terms, !order.address), ways];
  if (!transfer) return section(words.pay.title, ...(any ? lastStep : noWayToPay(order, contact)), notice.node);
  const others = any ? [el("h2", {}, words.bank.otherWays), ...lastStep, notice.node] : [];
  return section(words.bank.title, ...instructions(order, transfer, short?.amount ?? 0), ...others);
}

/**
 * @param {Order} order
 * @param {string} contact the shop's email, or empty
 */
function noWayToPay({ id }, contact) {
  const href = `mailto:${encodeURIComponent(contact).replace("%40", "@")}?subject=${encodeURIComponent(text.order.name(id))}`;
  return [el("p", {}, words.pay.none(id)), contact && el("p", {}, words.pay.contact, el("a", { href }, contact))];
}

/**
 * @param {PaymentMethod} way
 * @param {Order} order
 */
function buttonLabel(way, { total, currency }) {
  // The merchant's checkout may add tax and delivery, so its button names no sum.
  if (isExternal(way)) return words.pay.external;
  return way.manual ? words.pay.manual(labelOf(way)) : words.pay.online(labelOf(way), money(total, currency));
}

/**
 * Starts a payment, and retries while the provider is busy or an answer is lost. The server reuses the open attempt,
 * so a retry finds out what came of the last one, and cannot charge twice.
 * @param {Order} order
 * @param {string} method
 * @param {() => boolean} wanted the waiting ends when this is false
 * @param {(error: ApiError) => void} onWait
 * @returns {Promise<Payment | undefined>}
 */
async function start(order, method, wanted, onWait) {
  for (let tries = 1; wanted(); tries++) {
    try {
      return await request("POST", `/orders/${order.id}/payments`, { method });
    } catch (error) {
      const passing = error instanceof ApiError && error.unanswered && error.status !== 500 && error.problem.reason !== "shop_on_hold";
      if (!passing || tries === maxTries) throw error;
      if (wanted()) onWait(error);
      await pause(Math.max(error.retryAfterMs, shortestPauseMs));
    }
  }
  return undefined;
}

/**
 * @param {ApiError} error
 * @param {PaymentMethod} way
 * @param {boolean} hasOthers whether there is another way to pay
 */
function whyWaiting(error, way, hasOthers) {
  const { busy, silent, unanswered, otherWay } = words.pay;
  const cause = error.code === "overloaded" ? busy : error.problem.reason === "provider_silent" ? silent(labelOf(way)) : unanswered;
  return hasOthers ? `${cause} ${otherWay}` : cause;
}

/**
 * @param {Order} order
 * @param {Payment} transfer
 * @param {number} arrived
 */
function instructions(order, transfer, arrived) {
  return [
    el("p", { class: "lines instructions" }, transfer.instructions),
    facts([
      [arrived ? words.bank.rest : words.bank.amount, money(order.total - arrived, order.currency)],
      [words.bank.deadline, dateTime(order.expires_at)],
      [words.bank.reference, transfer.reference],
    ]),
    el("p", { class: "hint" }, words.bank.hint),
  ];
}
