// A webhook's address, and the events that it gets.

import { el } from "../../lib/dom.js";
import { ask } from "../kit/dialog.js";
import { checkbox, input } from "../kit/fields.js";
import { postForSecret, sendSurely } from "../kit/once.js";
import { badge } from "../kit/page.js";
import { statuses } from "../orders/parts.js";
import { words } from "./messages.js";

const eventTypes = Object.entries({
  order: [...statuses, "extended", "confirming", "addressed", "restocked", "swapped", "shopper_blocked"],
  payment: ["started", "received", "disputed"],
  refund: ["pending", "succeeded", "failed", "replaced"],
  sale: ["created", "edited", "paused", "resumed", "stock_adjusted", "closed", "archived", "drawn", "waitlist_changed"],
}).flatMap(([subject, facts]) => facts.map((fact) => `${subject}.${fact}`));

/** Why the shop turned a webhook off. */
export const { whyOff } = words;

/** @param {Webhook} webhook */
export function stateOf({ enabled, failing }) {
  return enabled && failing ? badge("failed", words.failing) : badge(enabled ? "on" : "off");
}

/** @param {Webhook} webhook */
export const subscriptions = ({ events }) => events.join(", ") || words.everyEvent;

/**
 * @param {Webhook} [old] to edit; without it, one is made
 * @returns {Promise<Webhook | undefined>} the webhook, if it was saved
 */
export async function askForWebhook(old) {
  /** @type {string[]} */
  const chosen = old?.events ?? [];
  const boxes = [...new Set([...eventTypes, ...chosen])].map((type) => checkbox(type, "events", { value: type, checked: chosen.includes(type) }));
  const post = postForSecret("/admin/webhooks", (/** @type {Webhook} */ { url }, body) => url === body.url);
  let saved;
  await ask({
    title: old ? words.editTitle : words.create,
    fields: [
      input(words.address, "url", { type: "url", value: old?.url, required: true, placeholder: "https://example.com/hook" }),
      el("fieldset", { class: "choices event-types" }, el("legend", {}, words.chooseEvents), ...boxes),
    ],
    action: words.save,
    async submit(values) {
      const body = { url: values.text("url"), events: values.all("events") };
      saved = await (old ? sendSurely("PATCH", `/admin/webhooks/${old.id}`, body) : post(body));
    },
  });
  return saved;
}
