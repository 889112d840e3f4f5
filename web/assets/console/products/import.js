// Importing a catalog: a dry run shows what a file would do, and then it is stored whole.

import { ApiError } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count, percent } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { controlOf, fieldRow, input, select } from "../kit/fields.js";
import { clearFieldErrors, fieldError, showFieldError } from "../kit/form.js";
import { button, heading } from "../kit/page.js";
import { errorMessage, goWithToast } from "../kit/toast.js";
import { upload } from "../kit/upload.js";
import { columnsPanel, columnsParameter } from "./import-columns.js";
import { notesPanel, reportPanels } from "./import-report.js";

const maxFileBytes = 64 << 20;

/** @type {[string, string][]} */
const encodings = [
  ["", "UTF-8"],
  ["gbk", "GBK (Simplified Chinese)"],
  ["gb18030", "GB18030 (Simplified Chinese)"],
  ["big5", "Big5 (Traditional Chinese)"],
  ["shift_jis", "Shift JIS (Japanese)"],
  ["euc-kr", "EUC-KR (Korean)"],
  ["windows-1252", "Windows-1252 (Western European)"],
  ["windows-1250", "Windows-1250 (Central European)"],
  ["windows-1251", "Windows-1251 (Cyrillic)"],
];

/**
 * The refusals that a choice of columns answers.
 * @type {Record<string, (params: Record<string, unknown>) => string>}
 */
const columnQuestions = {
  no_header: () => "The shop does not know this layout. Say below which column is which.",
  column_missing: ({ columns }) => `The shop found no ${columns} column. Say below which column is which.`,
  column_twice: ({ first, second }) => `“${first}” and “${second}” seem to be one thing. Say below which to take.`,
  columns_dropped: ({ what }) => `This file seems to have ${what} that would be left out. Check the columns below, or import without.`,
};

/** @param {HTMLElement} main */
export default async function (main) {
  const lead = "From Shopify, WooCommerce, Etsy, this shop’s own export or any other table. Nothing is stored until you have seen a preview.";
  fill(main, heading("Import products", { lead, back: ["Products", "/admin/products"] }), new Importer().node);
}

class Importer {
  #file = input("Workbook or CSV file", "file", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", hint: "Up to 64 MiB and 200,000 rows." });
  #encoding = select("Encoding", "encoding", encodings, { hint: "Change it if a CSV file’s text comes out garbled." });
  #choice = el("fieldset", { onchange: () => this.#choose() }, fieldRow(this.#file, this.#encoding));
  #bar = el("progress", { "aria-label": "Progress", hidden: true });
  #status = el("p", { class: "muted", role: "status" }, "Choose a file to see what it holds.");
  #outcome = el("div", { class: "stack" });
  /** @type {Blob | undefined} */
  #content;
  #skipFaulty = false;
  /** @type {import("./import-columns.js").Choices} */
  #columns = new Map();

  node = el("div", { class: "stack" }, section("File", this.#choice, this.#bar, this.#status), this.#outcome);

  async #choose() {
    const file = controlOf(this.#file).files?.[0];
    fill(this.#outcome);
    if (!file) return;
    this.#skipFaulty = false;
    this.#columns = new Map();
    await this.#preview(async () => {
      if (file.size > maxFileBytes) throw fieldError("file", "This file is over 64 MiB. Split it, and import each part.");
      // A copy, so that what is imported is what was previewed even if the file changes.
      this.#content = new Blob([await file.arrayBuffer()], { type: "application/octet-stream" });
    });
  }

  /** @param {() => Promise<unknown>} prepare */
  async #preview(prepare) {
    const report = await this.#busy(() => prepare().then(() => this.#send(true, "Checking every row…")));
    if (!report) return;
    const isEmpty = report.products === 0;
    setText(this.#status, isEmpty ? "There is nothing to import, as every row is skipped." : "The file is ready to import. Nothing is stored yet.");
    const start = !isEmpty && button(`Import ${products(report)}`, () => this.#store(), "primary");
    const promise = !isEmpty && el("p", { class: "hint" }, this.#skipFaulty ? "The faulty rows are left out." : "Either all of it is stored, or none.");
    fill(this.#outcome, el("div", { class: "row" }, start, this.#changeColumns(report.columns), promise), ...reportPanels(report));
  }

  /** @param {ImportReport["columns"]} columns */
  #changeColumns(columns) {
    return columns && button("Change columns", async () => this.#askForColumns(columns, []));
  }

  /**
   * The question takes the preview's place, so that nothing is imported by columns that were changed and not used.
   * @param {import("./import-columns.js").Columns} columns
   * @param {string[]} dropped
   */
  #askForColumns(columns, dropped) {
    const panel = columnsPanel(columns, dropped, async (choices) => {
      this.#skipFaulty = false;
      await this.#preview(async () => (this.#columns = new Map([...this.#columns, ...choices])));
      this.#status.scrollIntoView({ block: "center" });
    });
    fill(this.#outcome, panel);
    panel.querySelector("select")?.focus({ preventScroll: true });
  }

  async #store() {
    const report = await this.#busy(() => this.#send(false, "Storing the products…"));
    if (report) await goWithToast(`Imported ${products(report)}.`, "/admin/products");
  }

  /**
   * @param {boolean} dryRun
   * @param {string} working what the server does once it has the file
   * @returns {Promise<ImportReport>}
   */
  #send(dryRun, working) {
    const query = new URLSearchParams({ dry_run: String(dryRun), skip_faulty: String(this.#skipFaulty), encoding: controlOf(this.#encoding).value });
    query.set("columns", columnsParameter(this.#columns));
    return upload("POST", `/admin/imports?${query}`, /** @type {Blob} */ (this.#content), (share) => {
      if (share < 1) this.#bar.value = share;
      else this.#bar.removeAttribute("value");
      setText(this.#status, share < 1 ? `Sending the file: ${percent(100 * share)}` : working);
    });
  }

  /** @param {() => Promise<ImportReport>} task */
  async #busy(task) {
    clearFieldErrors(this.node);
    this.#choice.disabled = true;
    this.#bar.hidden = false;
    try {
      return await task();
    } catch (error) {
      this.#refused(error);
    } finally {
      this.#choice.disabled = false;
      this.#bar.hidden = true;
    }
  }

  /** @param {unknown} error */
  #refused(error) {
    if (!(error instanceof ApiError) || error.temporary) return setText(this.#status, errorMessage(error));
    // Choosing the same file again counts as a change only if the input is empty.
    controlOf(this.#file).addEventListener("click", () => (controlOf(this.#file).value = ""), { once: true });
    const { errors, columns, reason = "", params } = error.problem;
    if (columns && reason in columnQuestions) {
      setText(this.#status, `${columnQuestions[reason](params ?? {})} Nothing is stored yet.`);
      return this.#askForColumns(columns, ["stock", "pictures"].filter((meaning) => String(params?.what).includes(meaning)));
    }
    const placed = errors || showFieldError(this.node, error);
    setText(this.#status, `${placed ? "" : `${errorMessage(error)} `}Nothing was stored.`);
    const skip = button("Skip these rows", () => this.#preview(async () => (this.#skipFaulty = true)));
    const offer = el("div", { class: "row" }, skip, this.#changeColumns(columns), el("p", { class: "hint" }, "You then see a preview of the rest."));
    fill(this.#outcome, errors && notesPanel("Errors", "Mend these in the file and choose it again, or skip them.", errors), errors && offer);
  }
}

/** @param {ImportReport} report */
const products = (report) => `${count(report.products)} ${report.products === 1 ? "product" : "products"}`;
