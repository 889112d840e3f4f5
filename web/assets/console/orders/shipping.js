// Marking one order shipped.

import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";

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
      sendSurely("POST", `/admin/orders/${id}/ship`, {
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
