// Marking an order shipped, with the rest of its parcel.

import { read } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { list } from "../../lib/format.js";
import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { checkbox, input } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { words } from "./messages.js";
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
    title: shipment ? words.ship.correct : mates.length ? words.ship.parcel : words.ship.order,
    message: mailWaits ? words.ship.mailWaits : words.ship.mail,
    fields: [
      unpaid.length > 0 && el("p", { class: "notice" }, words.ship.unpaid(list(unpaid))),
      ...mates.map((mate) => checkbox(words.ship.also(mate.id), mate.id, { checked: true, hint: goods(mate) })),
      input(words.labels.carrier, "carrier", { value: shipment?.carrier }),
      input(words.labels.tracking, "tracking_number", { value: shipment?.tracking_number, required: true }),
    ],
    action: words.labels.markShipped,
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
    title: words.ship.lostTitle,
    message: words.ship.lostMessage,
    action: words.ship.anyway,
    danger: true,
    submit: async () => undefined,
  });
}
