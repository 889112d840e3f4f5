// The addresses that the shop sends its events to.

import { el, fill } from "../../lib/dom.js";
import { button, empty, heading } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { askForWebhook, stateOf, subscriptions } from "./form.js";
import { words } from "./messages.js";

/** @type {import("../kit/table.js").Column<Webhook>[]} */
const columns = [
  [words.address, ({ id, url }) => el("a", { href: `/admin/webhooks/${id}` }, url)],
  [words.events, subscriptions],
  [words.status, stateOf],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const secret = new Secret();
  const webhooks = new PagedTable(columns, empty(words.none));

  async function create() {
    const made = await askForWebhook();
    if (!made?.secret) return;
    secret.show(words.secret, made.secret);
    await webhooks.load();
  }

  await webhooks.load("/admin/webhooks");
  fill(main, heading(words.title, { lead: words.lead, actions: [button(words.create, create, "primary")] }), secret.node, webhooks.node);
}
