// Choosing a way to pay, and starting the payment.

import { ApiError, pause, request } from "../lib/api.js";
import { el, whileBusy } from "../lib/dom.js";
import { dateTime, money } from "../lib/format.js";
import { facts } from "../order/summary.js";
import { Notice } from "../ui/notice.js";
import { taskButton } from "../ui/parts.js";
import { section } from "../ui/section.js";
import { words } from "./messages.js";

/** With the pause below, at least ten minutes: a long queue at the provider, but not an outage. */
const maxTries = 300;
/** Keeps a waiting shopper well under the route's rate limit. */
const shortestPauseMs = 2000;

/**
 * The bank transfer that the shop is waiting for, if there is one.
 * @param {Order} order
 */
export function openTransfer(order) {
  return order.payments?.find((payment) => payment.status === "open" && payment.instructions);
}

/**
 * @param {Order} order held, and with its address
 * @param {string[]} methods
 * @param {(payment: Payment) => void} onStarted
 */
export function paySection(order, methods, onStarted) {
  const transfer = openTransfer(order);
  const notice = new Notice();
  const ways = el("div", { class: "stack" });

  /** @param {string} method */
  async function pay(method) {
    notice.clear();
    try {
      const payment = await start(order, method, ways, () => notice.say(words.pay.busy));
      notice.clear();
      if (payment) onStarted(payment);
    } catch (error) {
      notice.fail(error);
    }
  }

  for (const method of methods) {
    const way = words.pay.methods[method];
    if (!way || method === transfer?.method) continue;
    const className = transfer || ways.hasChildNodes() ? "button" : "button primary large";
    const button = taskButton(className, way.label(money(order.total, order.currency)), () => whileBusy(ways, () => pay(method)));
    ways.append(el("div", { class: "field" }, button, el("p", { class: "hint centred" }, way.hint)));
  }

  const any = ways.hasChildNodes();
  if (!transfer) return section(words.pay.title, any ? ways : el("p", {}, words.pay.none), notice.node);
  const others = any ? [el("h2", {}, words.bank.otherWays), ways, notice.node] : [];
  return section(words.bank.title, ...instructions(order, transfer), ...others);
}

/**
 * Asks until the provider has room. The server reuses the open attempt, so asking again pays once.
 * @param {Order} order
 * @param {string} method
 * @param {Node} control the waiting ends when this leaves the page
 * @param {() => void} onWait
 * @returns {Promise<Payment | undefined>}
 */
async function start(order, method, control, onWait) {
  for (let tries = 1; control.isConnected; tries++) {
    try {
      return await request("POST", `/orders/${order.id}/payments`, { method });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 503) || tries === maxTries) throw error;
      onWait();
      await pause(Math.max(error.retryAfterMs, shortestPauseMs));
    }
  }
  return undefined;
}

/**
 * @param {Order} order
 * @param {Payment} transfer
 */
function instructions(order, transfer) {
  return [
    el("p", { class: "lines instructions" }, transfer.instructions),
    facts([
      [words.bank.amount, money(transfer.amount, transfer.currency)],
      [words.bank.deadline, dateTime(order.expires_at)],
      [words.bank.reference, transfer.reference],
    ]),
    el("p", { class: "hint" }, words.bank.hint),
  ];
}
