// What has happened to an order.

import { el } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { methodLabel } from "../kit/methods.js";
import { inWords } from "../kit/page.js";
import { when } from "../kit/time.js";

/** @type {Record<string, string>} the types that do not read well as they are */
const titles = {
  "order.held": "Order placed",
  "order.extended": "Hold extended",
  "order.confirming": "Time up, asking the provider",
  "order.addressed": "Address saved",
  "order.restocked": "Units back in stock",
  "order.let_through": "Let through the address rule",
  "order.swapped": "Variant swapped",
  "order.shopper_blocked": "Shopper blocked",
  "order.refund_due": "Refund due",
  "refund.pending": "Refund started",
};

/** @param {OrderEvent[]} events oldest first */
export function timeline(events) {
  const entries = events.map((event) =>
    el(
      "li",
      {},
      el("strong", {}, titles[event.type] ?? inWords(event.type.replace(".", " "))),
      el("p", { class: "hint" }, [when(event.at), ...particulars(event)].filter(Boolean).join(" · ")),
    ),
  );
  return section("Timeline", el("ol", { class: "timeline" }, ...entries));
}

/** @param {OrderEvent} event */
function particulars({ detail = {} }) {
  const { via, method, amount, currency = shop.currency, dispute, quantity, expires_at: until, carrier, tracking_number: tracking } = detail;
  return [
    via && (via === "wish" ? "for a wish in the waiting room" : `from the ${via}`),
    method && methodLabel(method),
    amount && money(amount, currency),
    dispute,
    quantity && `${quantity} ${quantity === 1 ? "unit" : "units"}`,
    until && `until ${when(until)}`,
    carrier,
    tracking,
  ];
}
