// What has happened to an order.

import { el } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { stateName } from "../kit/messages.js";
import { methodLabel } from "../kit/methods.js";
import { when } from "../kit/time.js";
import { words } from "./messages.js";

/** @param {OrderEvent[]} events oldest first */
export function timeline(events) {
  const entries = events.map((event) =>
    el(
      "li",
      {},
      el("strong", {}, words.events[event.type] ?? event.type),
      el("p", { class: "hint" }, [when(event.at), ...particulars(event)].filter(Boolean).join(" · ")),
    ),
  );
  return section(words.timeline.title, el("ol", { class: "timeline" }, ...entries));
}

/** @param {OrderEvent} event */
function particulars({ detail = {} }) {
  const { via, method, amount, currency = shop.currency, dispute, quantity, expires_at: until, carrier, tracking_number: tracking } = detail;
  return [
    via && words.timeline[via],
    method && methodLabel(method),
    amount && money(amount, currency),
    dispute && stateName(`dispute_${dispute}`),
    quantity && words.timeline.units(count(quantity), quantity),
    until && words.timeline.until(when(until)),
    carrier,
    tracking,
  ];
}
