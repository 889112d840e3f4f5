// The title, columns and actions of each kind of item on the Attention page.

import { el } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { methodLabel, runsByItself } from "../kit/methods.js";
import { sendSurely } from "../kit/once.js";
import { badge, linkButton, noted } from "../kit/page.js";
import { when } from "../kit/time.js";
import { checkControl, refundControls, refundReason } from "../orders/money.js";
import { whyOff } from "../webhooks/form.js";
import { words } from "./messages.js";

/** @typedef {import("../../lib/dom.js").Child} Child */
/** @typedef {import("../kit/table.js").Column<Concern>} Column */

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} advice
 * @property {Column[]} columns
 * @property {(item: Concern, control: OrderControl) => Child[]} [actions]
 * @property {(control: OrderControl) => Child[]} [forAll] the actions on all of the kind at once
 */

/** @param {Concern} item */
const sumOf = ({ amount = 0, currency }) => money(amount, currency);
/** @param {Concern} item */
const orderLink = ({ order_id: id }) => el("a", { href: `/admin/orders/${id}` }, id);

/** @type {Column} */
const order = [words.order, (item) => noted(orderLink(item), [methodLabel(item.method), item.reason && refundReason(item.reason)].filter(Boolean).join(" · "))];
/** @type {Column} */
const webhook = [words.address, ({ id, name }) => el("a", { href: `/admin/webhooks/${id}` }, name)];
/** @type {Column} */
const since = [words.since, (item) => item.since && when(item.since)];
/** @type {Column} */
const error = [words.error, (item) => item.error];
/** @type {Column} */
const status = [words.status, ({ parked }) => (parked ? badge("parked") : badge("pending", words.stillTrying))];
/** @type {Column} */
const sum = [words.amount, sumOf, "number"];

/** @type {Record<string, Kind | undefined>} */
const kinds = {
  shop_on_hold: {
    ...words.kinds.shop_on_hold,
    columns: [since],
  },
  provider_fault: {
    ...words.kinds.provider_fault,
    columns: [[words.provider, ({ method }) => methodLabel(method)], [words.error, ({ name = "", lacks }) => (lacks ? words.keyLacks(name, lacks.join("; ")) : words.keyRefused(name))]],
  },
  check_failing: {
    ...words.kinds.check_failing,
    columns: [[words.order, orderLink], error, status],
    actions: (item, control) => [checkControl(item.order_id, control)],
  },
  draw_waiting: {
    ...words.kinds.draw_waiting,
    columns: [
      [words.sale, ({ id, name }) => el("a", { href: `/admin/sales/${id}` }, name)],
      [words.whatToDo, ({ reason, error: cause }) => noted(words.drawAdvice[reason], cause)],
      since,
    ],
  },
  dispute_open: {
    ...words.kinds.dispute_open,
    columns: [order, since, sum],
  },
  dispute_lost: {
    ...words.kinds.dispute_lost,
    columns: [order, since, sum],
  },
  refund_failed: {
    ...words.kinds.refund_failed,
    columns: [order, error, since, sum],
    actions: (item, control) => refundControls({ ...item, status: "failed" }, item.method, sumOf(item), control),
  },
  refund_owed: {
    ...words.kinds.refund_owed,
    columns: [order, since, sum],
    actions: (item, control) =>
      runsByItself(item.method) ? [checkControl(item.order_id, control)] : refundControls({ ...item, status: "pending" }, item.method, sumOf(item), control),
  },
  webhook_failing: {
    ...words.kinds.webhook_failing,
    columns: [webhook, error, status],
    actions: ({ id, parked }, control) => [
      parked
        ? linkButton(words.seeParked, `/admin/webhooks/${id}?status=parked`, "small")
        : control(words.tryNow, () => sendSurely("PATCH", `/admin/webhooks/${id}`, {}), words.calledNow, "small"),
    ],
  },
  webhook_off: {
    ...words.kinds.webhook_off,
    columns: [webhook, [words.why, ({ reason }) => whyOff[reason]]],
    actions: ({ id }, control) => [control(words.turnOn, () => sendSurely("PATCH", `/admin/webhooks/${id}`, { enabled: true }), words.turnedOn, "small")],
  },
  no_mail_server: {
    ...words.kinds.no_mail_server,
    // The server counts up to 1,000.
    columns: [[words.mailsWaiting, ({ waiting = 0 }) => `${count(waiting)}${waiting < 1000 ? "" : "+"}`], since],
  },
  mail_parked: {
    ...words.kinds.mail_parked,
    columns: [[words.to, (item) => noted(item.name, [item.subject, item.since && when(item.since)].join(" · "))], error],
    actions: ({ id }, control) => mailControls(`/admin/parked-mails/${id}`, [words.sendAgain, words.discard, words.discardOne], control),
    forAll: (control) => mailControls("/admin/parked-mails", [words.sendAll, words.discardAll, words.discardEvery], control),
  },
};

/**
 * @param {string} name an unknown one gets a generic table
 * @returns {Kind}
 */
export const kindOf = (name) => kinds[name] ?? { title: words.other, advice: "", columns: [[words.name, (item) => item.name], error] };

/**
 * @param {string} path of one mail, or of all
 * @param {[retry: string, discard: string, question: string]} labels
 * @param {OrderControl} control
 */
function mailControls(path, [retry, discard, title], control) {
  const confirm = () => ask({ title, message: words.neverSent, action: words.yesDiscard, danger: true, submit: () => sendSurely("DELETE", path) });
  return [
    control(retry, () => sendSurely("POST", `${path}/retry`, undefined, "not_found").then(() => true), words.willBeSent, "small"),
    control(discard, confirm, words.discarded, "small"),
  ];
}
