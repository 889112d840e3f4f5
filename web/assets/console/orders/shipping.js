// Marking orders shipped, one at a time or from a pasted list.

import { request, withRetries } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { controlOf, input, textarea } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { toast } from "../kit/toast.js";

/** The most that the server takes in one request. */
const batchSize = 500;
const maxExplanations = 5;

/** @param {FullOrder} order */
export async function ship({ id, status, shipment, payments }) {
  const lost = status === "paid" && payments.some(({ applied, dispute }) => applied && dispute === "lost");
  if (lost && !(await askToShipAnyway())) return false;
  return ask({
    title: shipment ? "Correct the tracking" : "Ship this order",
    message: mailWaits ? "No mail server is set, so the shopper’s mail with the tracking number waits." : "The shopper gets a mail with the tracking number.",
    fields: [
      input("Carrier", "carrier", { value: shipment?.carrier }),
      input("Tracking number", "tracking_number", { value: shipment?.tracking_number, required: true }),
    ],
    action: "Mark shipped",
    submit: (values) =>
      request("POST", `/admin/orders/${id}/ship`, {
        carrier: values.text("carrier"),
        tracking_number: values.text("tracking_number"),
        ship_anyway: lost,
      }),
  });
}

function askToShipAnyway() {
  return ask({
    title: "Ship without the money?",
    message: "This order’s payment was lost in a dispute, and the shopper’s bank has taken the money back.",
    action: "Yes, ship anyway",
    danger: true,
    submit: async () => undefined,
  });
}

/** Shipped orders are removed from the text box, so that only the refused lines stay to be corrected. */
export function shipMany() {
  const list = textarea("Orders and tracking numbers", "shipments", {
    rows: 8,
    hint: "One order to a line: its id, then a comma, tab or space, then its tracking number. Two columns of a spreadsheet paste well.",
  });
  let shipped = 0;
  return ask({
    title: "Ship many orders",
    fields: [input("Carrier", "carrier"), list],
    action: "Mark shipped",
    async submit(values) {
      const lines = values.text("shipments").split("\n").filter((line) => line.trim());
      if (!lines.length) throw fieldError("shipments", "List at least one order.");
      const results = await send(lines.map((line) => ({ ...parcel(line), carrier: values.text("carrier") })));
      const refused = results.filter((result) => !result.shipped);
      shipped += results.length - refused.length;
      if (!refused.length) return toast(`Orders shipped: ${count(shipped)}.`);
      controlOf(list).value = lines.filter((_, i) => !results[i].shipped).join("\n");
      const explanations = refused.slice(0, maxExplanations).map(({ order_id: id, detail }) => `${id}: ${detail}`);
      throw fieldError("shipments", [`Shipped: ${count(shipped)}. Not shipped, and left in the list: ${count(refused.length)}.`, ...explanations].join("\n"));
    },
  });
}

/** @param {string} line */
function parcel(line) {
  const [, id, tracking] = /^([^\s,;]*)[\s,;]*(.*)$/s.exec(line.trim()) ?? [];
  return { order_id: id, tracking_number: tracking };
}

/** @param {object[]} parcels */
async function send(parcels) {
  const results = [];
  for (let from = 0; from < parcels.length; from += batchSize) {
    const shipments = parcels.slice(from, from + batchSize);
    /** @type {List<ShipmentResult>} */
    const { data } = await withRetries(() => request("POST", "/admin/shipments", { shipments }));
    results.push(...data);
  }
  return results;
}
