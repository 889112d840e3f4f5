// The title, columns and actions of each kind of item on the Attention page.

import { el } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { methodLabel, runsByItself } from "../kit/methods.js";
import { sendSurely } from "../kit/once.js";
import { badge, inWords, linkButton, noted } from "../kit/page.js";
import { when } from "../kit/time.js";
import { checkControl, refundControls, refundReason } from "../orders/money.js";
import { whyOff } from "../webhooks/form.js";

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
const order = ["Order", (item) => noted(orderLink(item), [methodLabel(item.method), item.reason && refundReason(item.reason)].filter(Boolean).join(" · "))];
/** @type {Column} */
const webhook = ["Address", ({ id, name }) => el("a", { href: `/admin/webhooks/${id}` }, name)];
/** @type {Column} */
const since = ["Since", (item) => item.since && when(item.since)];
/** @type {Column} */
const error = ["Error", (item) => item.error];
/** @type {Column} */
const status = ["Status", ({ parked }) => (parked ? badge("parked") : badge("pending", "Still trying"))];
/** @type {Column} */
const sum = ["Amount", sumOf, "number"];

/** @type {Record<string, string>} */
const drawAdvice = {
  paused: "Resume it",
  beacon: "Enter the beacon’s value",
  unreachable: "Let the server reach drand. The shop keeps trying, and then draws by itself",
};

/** @type {Record<string, Kind | undefined>} */
const kinds = {
  shop_on_hold: {
    title: "The shop is on hold",
    advice: "Its database has gone back in time, as after a restore, so it sells nothing and sends no mail, webhook or refund. To go on, run “seckill reopen” on the server.",
    columns: [since],
  },
  provider_fault: {
    title: "Payment keys that do not work",
    advice: "The shop starts no payment that it could not confirm. Mend the key at the provider, or set a new one and restart the shop.",
    columns: [["Provider", ({ name }) => name], error],
  },
  check_failing: {
    title: "Payments that cannot be checked",
    advice: "The shop cannot learn how these stand at their provider, or send their refunds. Mend the cause, and check again.",
    columns: [["Order", orderLink], error, status],
    actions: (item, control) => [checkControl(item.order_id, control)],
  },
  draw_waiting: {
    title: "Draws that wait for you",
    advice: "Their end has passed, and those who entered have no result until you act.",
    columns: [
      ["Sale", ({ id, name }) => el("a", { href: `/admin/sales/${id}` }, name)],
      ["What to do", ({ reason, error: cause }) => noted(drawAdvice[reason], cause)],
      since,
    ],
  },
  dispute_open: {
    title: "Open disputes",
    advice: "Answer each in the provider’s dashboard before its deadline.",
    columns: [order, since, sum],
  },
  dispute_lost: {
    title: "Lost disputes on unshipped orders",
    advice: "The bank has taken this money back. Open each order, and restock it or ship it anyway.",
    columns: [order, since, sum],
  },
  refund_failed: {
    title: "Failed refunds",
    advice: "You still owe this money. Send it again, or pay it yourself and confirm.",
    columns: [order, error, since, sum],
    actions: (item, control) => refundControls({ ...item, status: "failed" }, item.method, sumOf(item), control),
  },
  refund_owed: {
    title: "Refunds owed",
    advice: "Send the refund of a transfer, or of a payment at your own checkout, yourself, and confirm it. A short transfer can wait while its order is held. Any other refund here has waited three days at its provider, so look there.",
    columns: [order, since, sum],
    actions: (item, control) =>
      runsByItself(item.method) ? [checkControl(item.order_id, control)] : refundControls({ ...item, status: "pending" }, item.method, sumOf(item), control),
  },
  webhook_failing: {
    title: "Failing webhooks",
    advice: "Your system is missing events. A parked one goes out again only when you send it.",
    columns: [webhook, error, status],
    actions: ({ id, parked }, control) => [
      parked
        ? linkButton("See the parked events", `/admin/webhooks/${id}?status=parked`, "small")
        : control("Try now", () => sendSurely("PATCH", `/admin/webhooks/${id}`, {}), "It will be called now.", "small"),
    ],
  },
  webhook_off: {
    title: "Webhooks that the shop turned off",
    advice: "Their events wait until you turn them on or delete them.",
    columns: [webhook, ["Why", ({ reason }) => whyOff[reason]]],
    actions: ({ id }, control) => [control("Turn on", () => sendSurely("PATCH", `/admin/webhooks/${id}`, { enabled: true }), "Events are being sent.", "small")],
  },
  no_mail_server: {
    title: "No mail server is set",
    advice: "Nobody gets a receipt, a reset link, an invitation, or word of a draw or a waitlist. Set SECKILL_SMTP_URL and restart the shop, and the mail that is still true goes out.",
    // The server counts up to 1,000.
    columns: [["Mails waiting", ({ waiting = 0 }) => `${count(waiting)}${waiting < 1000 ? "" : "+"}`], since],
  },
  mail_parked: {
    title: "Mail that was not delivered",
    advice: "The mail server refused these, and the shop has stopped trying.",
    columns: [["To", (item) => noted(item.name, [item.subject, item.since && when(item.since)].join(" · "))], error],
    actions: ({ id }, control) => mailControls(`/admin/parked-mails/${id}`, ["Send again", "Discard", "Discard this mail?"], control),
    forAll: (control) => mailControls("/admin/parked-mails", ["Send all again", "Discard all", "Discard all the undelivered mail?"], control),
  },
};

/**
 * @param {string} name an unknown one gets a generic table
 * @returns {Kind}
 */
export const kindOf = (name) => kinds[name] ?? { title: inWords(name), advice: "", columns: [["Name", (item) => item.name], error] };

/**
 * @param {string} path of one mail, or of all
 * @param {[retry: string, discard: string, question: string]} words
 * @param {OrderControl} control
 */
function mailControls(path, [retry, discard, title], control) {
  const confirm = () => ask({ title, message: "It will never be sent.", action: "Yes, discard", danger: true, submit: () => sendSurely("DELETE", path) });
  return [
    control(retry, () => sendSurely("POST", `${path}/retry`, undefined, "not_found").then(() => true), "The mail will be sent again.", "small"),
    control(discard, confirm, "The mail is discarded.", "small"),
  ];
}
