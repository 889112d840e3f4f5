// Shipping from a pasted table or a file. The server reads it, and nobody is mailed before staff have seen the preview.

import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { checkbox, controlOf, input, textarea } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { badge, noted } from "../kit/page.js";
import { table } from "../kit/table.js";
import { upload } from "../kit/upload.js";
import { patiently, showProgress } from "./progress.js";

/** @typedef {Schemas["ParcelRow"]} ParcelRow */

/** The most that the server takes in one request. */
const batchSize = 500;
const maxShownOfEach = 100;

/** @type {Record<ParcelRow["outcome"], [state: string, label: string]>} in the order in which the preview lists them */
const outcomes = {
  refused: ["failed", "Refused"],
  corrects: ["pending", "Corrects"],
  ships: ["succeeded", "Ships"],
  no_number: ["none", "No tracking number"],
  unchanged: ["none", "Nothing new"],
};

/** Going back from the preview returns to the table as it was typed, and so do rows that were refused. */
export async function shipMany() {
  const list = textarea("Orders and tracking numbers", "file", {
    rows: 8,
    hint: "Paste a table with the columns order_id, tracking_number and carrier, such as this shop’s export. Without a header, they come in that order.",
  });
  const chooser = input("Or choose a file", "chosen", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  const fields = [list, chooser, input("Carrier", "carrier", { hint: "For the rows that name none." })];
  /** @type {ParcelRow[]} */
  let rows = [];

  /** @param {import("../kit/form.js").Values} values */
  async function preview(values) {
    const [file, text] = [controlOf(chooser).files?.[0], controlOf(list).value];
    if (Boolean(file) === Boolean(text.trim())) throw fieldError("file", file ? "Empty this box to use the file." : "List at least one order.");
    const query = new URLSearchParams({ carrier: values.text("carrier") });
    /** @type {List<ParcelRow>} */
    const answer = await upload("POST", `/admin/shipment-previews?${query}`, file ?? new Blob([text], { type: "text/csv" }));
    rows = answer.data;
  }

  list.addEventListener("input", () => (controlOf(chooser).value = ""));
  while (await ask({ title: "Ship many orders", fields, action: "Preview", submit: preview })) {
    const chosen = await confirm(rows);
    if (!chosen) continue;
    await send(chosen);
    if (!rows.some(({ outcome }) => outcome === "refused")) return;
  }
}

/**
 * @param {ParcelRow[]} rows
 * @returns {Promise<ParcelRow[] | undefined>} those to ship
 */
async function confirm(rows) {
  const groups = Object.entries(outcomes).map(([outcome, [, label]]) => ({ label, some: rows.filter((row) => row.outcome === outcome) }));
  const counts = groups.filter(({ some }) => some.length).map(({ label, some }) => `${label}: ${count(some.length)}.`);
  const shown = groups.flatMap(({ some }) => some.sort((a, b) => Number(Boolean(b.with)) - Number(Boolean(a.with))).slice(0, maxShownOfEach));
  const mail = mailWaits ? "No mail server is set, so the shoppers’ mail waits." : "Each shopper gets a mail with the tracking number.";
  /** @type {ParcelRow[] | undefined} */
  let chosen;
  await ask({
    title: "Check before you ship",
    message: `${counts.join(" ")} ${mail}`,
    fields: [
      el("div", { class: "parcels", tabindex: 0, role: "group", "aria-label": "The rows" }, table(columns, shown)),
      shown.length < rows.length && el("p", { class: "hint" }, `The first ${maxShownOfEach} rows of each kind are shown.`),
      rows.some(({ outcome }) => outcome === "corrects") &&
        checkbox("Also correct the orders that are shipped already", "correct", { hint: "Their shoppers are mailed again." }),
      rows.some((row) => row.with) &&
        checkbox("Include the other orders in these parcels", "mates", { checked: true, hint: "Check that they were packed: one may have been paid since." }),
    ],
    action: "Mark shipped",
    async submit(values) {
      const wanted = rows
        .filter(({ outcome }) => outcome === "ships" || (outcome === "corrects" && values.checked("correct")))
        .filter((row) => !row.with || values.checked("mates"));
      if (!wanted.length) throw fieldError("correct", "No row would ship.");
      chosen = wanted;
    },
  });
  return chosen;
}

/** @type {import("../kit/table.js").Column<ParcelRow>[]} */
const columns = [
  ["Order", ({ order_id: id, row, name }) => noted(id, [`Row ${row}`, name].filter(Boolean).join(" · "))],
  ["Tracking number", (row) => row.tracking_number],
  ["Carrier", (row) => row.carrier],
  ["Result", (row) => noted(badge(...outcomes[row.outcome]), explain(row))],
];

/** @param {ParcelRow} row */
function explain({ outcome, shipment, reason, detail, with: listed }) {
  if (listed) return `In one parcel with ${listed}.`;
  if (reason === "dispute_lost") return "Its payment was lost in a dispute. To ship it all the same, use the order’s page.";
  if (outcome === "corrects" && shipment) return `It was ${[shipment.carrier, shipment.tracking_number].join(" ").trim()}.`;
  return detail?.replace(/^tracking_number/, "The tracking number").replace(/^carrier/, "The carrier");
}

/** @param {ParcelRow[]} rows */
function send(rows) {
  const parcels = rows.map((row) => ({ id: row.order_id, carrier: row.carrier, tracking_number: row.tracking_number }));
  const batches = Array.from({ length: Math.ceil(parcels.length / batchSize) }, (_, i) => parcels.slice(i * batchSize, (i + 1) * batchSize));
  return showProgress("Shipping", batches, async (batch) => {
    const shipments = batch.map(({ id, ...tracking }) => ({ order_id: id, ...tracking, alone: true }));
    /** @type {List<ShipmentResult>} */
    const { data } = await patiently(() => request("POST", "/admin/shipments", { shipments }));
    return data.filter(({ shipped }) => !shipped).map(({ order_id: id, detail = "" }) => ({ id, cause: detail }));
  });
}
