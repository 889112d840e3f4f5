// What an import would do.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { common } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { badge, figures, pictured } from "../kit/page.js";
import { noteMessage } from "../kit/refusals.js";
import { table } from "../kit/table.js";
import { words } from "./import-messages.js";

/** A note can belong to every row of a file, and every row can have its own. */
const maxRowsShown = 12;
const maxNotesShown = 200;

const { report: said } = words;

/** @param {ImportReport} report */
export function reportPanels(report) {
  return [
    figures([
      [said.format, said.formats[report.format]],
      [said.products, total(report.products, report.new_products, report.changed_products)],
      [said.variants, total(report.variants, report.new_variants, report.changed_variants)],
      [said.units, count(report.stock)],
    ]),
    notesPanel(said.skipped, said.skippedLead, report.skipped),
    notesPanel(said.differences, said.differencesLead, report.differences),
    notesPanel(said.notices, said.noticesLead, report.notices),
    report.sample.length > 0 && samplePanel(report),
  ];
}

/**
 * @param {number} all
 * @param {number} added
 * @param {number} changed
 */
function total(all, added, changed) {
  return el("div", {}, count(all), el("p", { class: "hint" }, said.changes(count(added), count(changed))));
}

/** @param {ImportReport} report */
function samplePanel({ sample, products }) {
  /** @type {import("../kit/table.js").Column<ImportReport["sample"][number]>[]} */
  const columns = [
    [said.product, ({ picture, title }) => pictured(picture, title)],
    [common.status, (product) => (product.new ? badge("on", said.isNew) : badge("known", said.isKnown))],
    [said.variants, ({ variants }) => count(variants), "number"],
    [said.units, ({ stock }) => count(stock), "number"],
    [said.lowestPrice, ({ price }) => amount(price), "number"],
  ];
  return section(sample.length < products ? said.first(count(sample.length)) : said.products, table(columns, sample));
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {ImportNote[]} notes
 */
export function notesPanel(title, lead, notes) {
  if (!notes?.length) return null;
  /** @type {import("../kit/table.js").Column<ImportNote>[]} */
  const columns = [
    [said.note, noteMessage],
    [said.rows, rowNumbers],
    [said.column, ({ column }) => column],
  ];
  const rest = notes.length > maxNotesShown && el("p", {}, said.moreNotes(count(notes.length - maxNotesShown)));
  return section(title, el("p", { class: "muted" }, lead), table(columns, notes.slice(0, maxNotesShown)), rest);
}

/** @param {ImportNote} note */
function rowNumbers({ rows, more_rows: unnamed = 0 }) {
  const shown = rows.slice(0, maxRowsShown).join(", ");
  const more = Math.max(rows.length - maxRowsShown, 0) + unnamed;
  return more ? said.moreRows(shown, count(more)) : shown;
}
