// One webhook, and what was sent to it.

import { read, request } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { ask } from "../kit/dialog.js";
import { select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { follow } from "../kit/follow.js";
import { stateName } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { badge, button, empty, heading } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { askForWebhook, stateOf, subscriptions, whyOff } from "./form.js";
import { words } from "./messages.js";

/** @type {[string, string][]} */
const statuses = ["pending", "delivered", "parked"].map((status) => [status, stateName(status)]);

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  const path = `/admin/webhooks/${id}`;
  const log = `${path}/deliveries?${filtersOf("status")}`;
  /** @type {Webhook} */
  const webhook = await read(path);
  const { enabled } = webhook;
  const secret = new Secret();
  /** @type {PagedTable<Delivery>} */
  const deliveries = new PagedTable(
    [
      [words.event, (row) => el("div", {}, el("code", {}, row.type), el("p", { class: "hint" }, words.numberOf(row.number, row.sale_id)))],
      [words.made, (row) => when(row.created_at)],
      [words.status, ({ status }) => badge(status)],
      [words.lastAnswer, lastAnswer],
      [words.attempts, ({ attempts, earlier_attempts: earlier = 0 }) => String(attempts + earlier), "number"],
      [words.actions, replay, "actions"],
    ],
    empty(words.noDeliveries),
  );

  /** @param {Delivery} delivery */
  function replay(delivery) {
    async function send() {
      await sendSurely("POST", `${path}/deliveries/${delivery.id}/replay`);
      follow(deliveries, log, (rows) => !rows.some((row) => row.id === delivery.id && row.status === "pending"));
      return true;
    }
    return changeButton(deliveries, words.sendAgain, send, enabled ? words.sendingAgain : words.sentOnceOn);
  }

  async function edit() {
    if (await askForWebhook(webhook)) await goWithToast(words.saved);
  }

  async function toggle() {
    await sendSurely("PATCH", path, { enabled: !enabled });
    await goWithToast(enabled ? words.eventsWait : words.eventsGo);
  }

  async function rotate() {
    let made = "";
    await ask({
      title: words.rotateTitle,
      message: words.rotateMessage,
      action: words.rotateAction,
      async submit() {
        ({ secret: made } = await request("PATCH", path, { rotate_secret: true }));
      },
    });
    if (made) secret.show(words.secret, made);
  }

  await deliveries.load(log);
  fill(
    main,
    heading(webhook.url, {
      lead: subscriptions(webhook),
      badge: stateOf(webhook),
      back: [words.title, "/admin/webhooks"],
      actions: [button(words.edit, edit), button(enabled ? words.turnOff : words.turnOn, toggle), button(words.newSecret, rotate), button(words.delete, () => remove(path), "danger")],
    }),
    webhook.disabled_reason && el("p", { class: "notice" }, words.turnedOff(whyOff[webhook.disabled_reason] ?? "")),
    secret.node,
    filterForm(words.show, select(words.deliveries, "status", [["", words.all], ...statuses], { value: query.get("status") ?? "" })),
    deliveries.node,
  );
}

/** @param {Delivery} delivery */
function lastAnswer({ status, last_status: code, last_error: error, next_attempt_at: next }) {
  const answer = error || (code ? `HTTP ${code}` : words.noAnswer);
  return el("div", {}, answer, status === "pending" && next && el("p", { class: "hint" }, words.nextTry(when(next))));
}

/** @param {string} path */
function remove(path) {
  return ask({
    title: words.deleteTitle,
    message: words.deleteMessage,
    action: words.deleteAction,
    danger: true,
    submit: () => sendSurely("DELETE", path).then(() => goWithToast(words.deleted, "/admin/webhooks")),
  });
}
