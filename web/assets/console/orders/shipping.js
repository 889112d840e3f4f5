// Marking an order shipped, with the rest of its parcel.

import { read } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { checkbox, input } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { goods, matesOf } from "./parts.js";

/** @param {FullOrder} order */
export async function ship({ id }) {
  /** @type {FullOrder} another order may have joined since the page was drawn */
  const order = await read(`/admin/orders/${id}`);
  const { status, shipment, payments, parcel = [] } = order;
  const mates = matesOf(order);
  const unpaid = parcel.filter((mate) => mate.status === "held").map((mate) => mate.id);
  const lost = status === "paid" && payments.some(({ applied, dispute }) => applied && dispute === "lost");
  if (lost && !(await askToShipAnyway())) return false;
  return ask({
    title: shipment ? "Correct the tracking" : mates.length ? "Ship this parcel" : "Ship this order",
    message: mailWaits ? "No mail server is set, so the shopper’s mail with the tracking number waits." : "The shopper gets a mail with the tracking number.",
    fields: [
      unpaid.length > 0 && el("p", { class: "notice" }, `Not paid yet, and for the same address: ${unpaid.join(", ")}. If you ship now, that needs a parcel of its own.`),
      ...mates.map((mate) => checkbox(`Also ${mate.id}`, mate.id, { checked: true, hint: goods(mate) })),
      input("Carrier", "carrier", { value: shipment?.carrier }),
      input("Tracking number", "tracking_number", { value: shipment?.tracking_number, required: true }),
    ],
    action: "Mark shipped",
    async submit(values) {
      // Each order is named, so that one which joins while this dialog is open is not marked shipped unseen.
      const tracking = { carrier: values.text("carrier"), tracking_number: values.text("tracking_number"), alone: true };
      await sendSurely("POST", `/admin/orders/${id}/ship`, { ...tracking, ship_anyway: lost });
      for (const mate of mates.filter((other) => values.checked(other.id))) await sendSurely("POST", `/admin/orders/${mate.id}/ship`, tracking);
    },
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
