// Shipping from a pasted table or a file. The server reads it, and nobody is mailed before staff have seen the preview.

import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { mailWaits } from "../../lib/mail.js";
import { ask } from "../kit/dialog.js";
import { checkbox, controlOf, input, textarea } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { badge, noted } from "../kit/page.js";
import { problemMessage } from "../kit/refusals.js";
import { table } from "../kit/table.js";
import { upload } from "../kit/upload.js";
import { words } from "./messages.js";
import { patiently, showProgress } from "./progress.js";

/** @typedef {Schemas["ParcelRow"]} ParcelRow */

/** The most that the server takes in one request. */
const batchSize = 500;
const maxShownOfEach = 100;

/** @type {Record<ParcelRow["outcome"], [state: string, label: string]>} in the order in which the preview lists them */
const outcomes = {
  refused: ["failed", words.shipMany.refused],
  corrects: ["pending", words.shipMany.corrects],
  ships: ["succeeded", words.shipMany.ships],
  no_number: ["none", words.shipMany.noNumber],
  unchanged: ["none", words.shipMany.unchanged],
};

/** Going back from the preview returns to the table as it was typed, and so do rows that were refused. */
export async function shipMany() {
  const list = textarea(words.shipMany.table, "file", {
    rows: 8,
    hint: words.shipMany.tableHint,
  });
  const chooser = input(words.shipMany.file, "chosen", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  const fields = [list, chooser, input(words.labels.carrier, "carrier", { hint: words.shipMany.carrierHint })];
  /** @type {ParcelRow[]} */
  let rows = [];

  /** @param {import("../kit/form.js").Values} values */
  async function preview(values) {
    const [file, text] = [controlOf(chooser).files?.[0], controlOf(list).value];
    if (Boolean(file) === Boolean(text.trim())) throw fieldError("file", file ? words.shipMany.both : words.shipMany.neither);
    const query = new URLSearchParams({ carrier: values.text("carrier") });
    /** @type {List<ParcelRow>} */
    const answer = await upload("POST", `/admin/shipment-previews?${query}`, file ?? new Blob([text], { type: "text/csv" }));
    rows = answer.data;
  }

  list.addEventListener("input", () => (controlOf(chooser).value = ""));
  while (await ask({ title: words.shipMany.title, fields, action: words.shipMany.preview, submit: preview })) {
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
  const counts = groups.filter(({ some }) => some.length).map(({ label, some }) => words.shipMany.tally(label, count(some.length)));
  const shown = groups.flatMap(({ some }) => some.sort((a, b) => Number(Boolean(b.with)) - Number(Boolean(a.with))).slice(0, maxShownOfEach));
  const mail = mailWaits ? words.shipMany.mailWaits : words.shipMany.mail;
  /** @type {ParcelRow[] | undefined} */
  let chosen;
  await ask({
    title: words.shipMany.checkTitle,
    message: common.sentences(...counts, mail),
    fields: [
      el("div", { class: "parcels", tabindex: 0, role: "group", "aria-label": words.shipMany.rows }, table(columns, shown)),
      shown.length < rows.length && el("p", { class: "hint" }, words.shipMany.firstRows(count(maxShownOfEach))),
      rows.some(({ outcome }) => outcome === "corrects") &&
        checkbox(words.shipMany.correct, "correct", { hint: words.shipMany.correctHint }),
      rows.some((row) => row.with) &&
        checkbox(words.shipMany.mates, "mates", { checked: true, hint: words.shipMany.matesHint }),
    ],
    action: words.labels.markShipped,
    async submit(values) {
      const wanted = rows
        .filter(({ outcome }) => outcome === "ships" || (outcome === "corrects" && values.checked("correct")))
        .filter((row) => !row.with || values.checked("mates"));
      if (!wanted.length) throw fieldError("correct", words.shipMany.nothing);
      chosen = wanted;
    },
  });
  return chosen;
}

/** @type {import("../kit/table.js").Column<ParcelRow>[]} */
const columns = [
  [words.labels.order, ({ order_id: id, row, name }) => noted(id, [words.shipMany.row(String(row)), name].filter(Boolean).join(" · "))],
  [words.labels.tracking, (row) => row.tracking_number],
  [words.labels.carrier, (row) => row.carrier],
  [words.shipMany.result, (row) => noted(badge(...outcomes[row.outcome]), explain(row))],
];

/** @param {ParcelRow} row */
function explain(row) {
  const { outcome, shipment, reason, with: listed } = row;
  if (listed) return words.shipMany.inParcel(listed);
  if (reason === "dispute_lost") return words.shipMany.disputeLost;
  if (outcome === "corrects" && shipment) return words.shipMany.was([shipment.carrier, shipment.tracking_number].join(" ").trim());
  return problemMessage(row);
}

/** @param {ParcelRow[]} rows */
function send(rows) {
  const parcels = rows.map((row) => ({ id: row.order_id, carrier: row.carrier, tracking_number: row.tracking_number }));
  const batches = Array.from({ length: Math.ceil(parcels.length / batchSize) }, (_, i) => parcels.slice(i * batchSize, (i + 1) * batchSize));
  return showProgress(words.shipMany.sending, batches, async (batch) => {
    const shipments = batch.map(({ id, ...tracking }) => ({ order_id: id, ...tracking, alone: true }));
    /** @type {List<ShipmentResult>} */
    const { data } = await patiently(() => request("POST", "/admin/shipments", { shipments }));
    return data.filter(({ shipped }) => !shipped).map((result) => ({ id: result.order_id, cause: problemMessage(result) }));
  });
}
