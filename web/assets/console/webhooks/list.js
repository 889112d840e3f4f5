// The addresses that the shop sends its events to.

import { el, fill } from "../../lib/dom.js";
import { button, empty, heading } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { askForWebhook, stateOf, subscriptions } from "./form.js";

/** @type {import("../kit/table.js").Column<Webhook>[]} */
const columns = [
  ["Address", ({ id, url }) => el("a", { href: `/admin/webhooks/${id}` }, url)],
  ["Events", subscriptions],
  ["Status", stateOf],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const secret = new Secret();
  const webhooks = new PagedTable(columns, empty("No webhooks yet."));

  async function create() {
    const made = await askForWebhook();
    if (!made?.secret) return;
    secret.show("Signing secret", made.secret);
    await webhooks.load();
  }

  await webhooks.load("/admin/webhooks");
  const lead = "Tell your other systems when an order is paid, shipped or refunded.";
  fill(main, heading("Webhooks", { lead, actions: [button("New webhook", create, "primary")] }), secret.node, webhooks.node);
}
