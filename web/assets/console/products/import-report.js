// What an import would do.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { amount } from "../kit/money.js";
import { badge, figures, pictured } from "../kit/page.js";
import { table } from "../kit/table.js";

/** A note can belong to every row of a file, and every row can have its own. */
const maxRowsShown = 12;
const maxNotesShown = 200;

/** @type {Record<string, string>} */
const formatNames = { shopify: "Shopify", woocommerce: "WooCommerce", etsy: "Etsy", seckill: "This shop", other: "Your columns" };

/** @param {ImportReport} report */
export function reportPanels(report) {
  return [
    figures([
      ["Format", formatNames[report.format] ?? report.format],
      ["Products", total(report.products, report.new_products, report.changed_products)],
      ["Variants", total(report.variants, report.new_variants, report.changed_variants)],
      ["Units", count(report.stock)],
    ]),
    notesPanel("Skipped", "These rows will not be imported.", report.skipped),
    notesPanel("Differences", "Where the file and the shop disagree.", report.differences),
    notesPanel("Notices", "These do not stop the import.", report.notices),
    report.sample.length > 0 && samplePanel(report),
  ];
}

/**
 * @param {number} all
 * @param {number} added
 * @param {number} changed
 */
function total(all, added, changed) {
  return el("div", {}, count(all), el("p", { class: "hint" }, `${count(added)} new, ${count(changed)} changed`));
}

/** @param {ImportReport} report */
function samplePanel({ sample, products }) {
  /** @type {import("../kit/table.js").Column<ImportReport["sample"][number]>[]} */
  const columns = [
    ["Product", ({ picture, title }) => pictured(picture, title)],
    ["Status", (product) => (product.new ? badge("on", "New") : badge("known", "In the shop"))],
    ["Variants", ({ variants }) => count(variants), "number"],
    ["Units", ({ stock }) => count(stock), "number"],
    ["Lowest price", ({ price }) => amount(price), "number"],
  ];
  return section(sample.length < products ? `The first ${sample.length} products` : "Products", table(columns, sample));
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
    ["Note", ({ message }) => message],
    ["Rows", ({ rows, more_rows: more = 0 }) => rows.slice(0, maxRowsShown).join(", ") + andMore(Math.max(rows.length - maxRowsShown, 0) + more)],
    ["Column", ({ column }) => column],
  ];
  const rest = andMore(notes.length - maxNotesShown);
  return section(title, el("p", { class: "muted" }, lead), table(columns, notes.slice(0, maxNotesShown)), rest && el("p", {}, `…${rest}`));
}

/** @param {number} more */
const andMore = (more) => (more > 0 ? ` and ${count(more)} more` : "");
