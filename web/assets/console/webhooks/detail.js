// One webhook, and what was sent to it.

import { read, request } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { ask } from "../kit/dialog.js";
import { select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { follow } from "../kit/follow.js";
import { sendSurely } from "../kit/once.js";
import { badge, button, empty, heading, inWords } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { askForWebhook, stateOf, subscriptions, whyOff } from "./form.js";

/** @type {[string, string][]} */
const statuses = ["pending", "delivered", "parked"].map((status) => [status, inWords(status)]);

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
      ["Event", (row) => el("div", {}, el("code", {}, row.type), el("p", { class: "hint" }, `Number ${row.number} of sale ${row.sale_id}`))],
      ["Made", (row) => when(row.created_at)],
      ["Status", ({ status }) => badge(status)],
      ["Last answer", lastAnswer],
      ["Attempts", ({ attempts, earlier_attempts: earlier = 0 }) => String(attempts + earlier), "number"],
      ["Actions", replay, "actions"],
    ],
    empty("No deliveries to show."),
  );

  /** @param {Delivery} delivery */
  function replay(delivery) {
    async function send() {
      await sendSurely("POST", `${path}/deliveries/${delivery.id}/replay`);
      follow(deliveries, log, (rows) => !rows.some((row) => row.id === delivery.id && row.status === "pending"));
      return true;
    }
    return changeButton(deliveries, "Send again", send, enabled ? "It is being sent again." : "It will be sent once you turn the webhook on.");
  }

  async function edit() {
    if (await askForWebhook(webhook)) await goWithToast("The webhook is saved.");
  }

  async function toggle() {
    await sendSurely("PATCH", path, { enabled: !enabled });
    await goWithToast(enabled ? "Events wait until you turn it on." : "Events are being sent.");
  }

  async function rotate() {
    let made = "";
    await ask({
      title: "Make a new secret?",
      message: "For a day, calls are signed with the old one too. Give your system the new one in that time.",
      action: "Yes, make one",
      async submit() {
        ({ secret: made } = await request("PATCH", path, { rotate_secret: true }));
      },
    });
    if (made) secret.show("Signing secret", made);
  }

  await deliveries.load(log);
  fill(
    main,
    heading(webhook.url, {
      lead: subscriptions(webhook),
      badge: stateOf(webhook),
      back: ["Webhooks", "/admin/webhooks"],
      actions: [button("Edit", edit), button(enabled ? "Turn off" : "Turn on", toggle), button("New secret", rotate), button("Delete", () => remove(path), "danger")],
    }),
    webhook.disabled_reason && el("p", { class: "notice" }, `The shop turned this off. ${whyOff[webhook.disabled_reason]}`),
    secret.node,
    filterForm("Show", select("Deliveries", "status", [["", "All"], ...statuses], { value: query.get("status") ?? "" })),
    deliveries.node,
  );
}

/** @param {Delivery} delivery */
function lastAnswer({ status, last_status: code, last_error: error, next_attempt_at: next }) {
  const answer = error || (code ? `HTTP ${code}` : "None yet");
  return el("div", {}, answer, status === "pending" && next && el("p", { class: "hint" }, `Next try: ${when(next)}`));
}

/** @param {string} path */
function remove(path) {
  return ask({
    title: "Delete this webhook?",
    message: "Its deliveries go with it, including those not yet sent.",
    action: "Yes, delete it",
    danger: true,
    submit: () => sendSurely("DELETE", path).then(() => goWithToast("The webhook is deleted.", "/admin/webhooks")),
  });
}
