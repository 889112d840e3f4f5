// Importing a catalog: a dry run shows what a file would do, and then it is stored whole.

import { ApiError } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count, percent } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { controlOf, fieldRow, input, select } from "../kit/fields.js";
import { clearFieldErrors, fieldError, showFieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { button, heading } from "../kit/page.js";
import { term } from "../kit/refusals.js";
import { errorMessage, goWithToast } from "../kit/toast.js";
import { upload } from "../kit/upload.js";
import { columnsPanel, columnsParameter } from "./import-columns.js";
import { words } from "./import-messages.js";
import { notesPanel, reportPanels } from "./import-report.js";

const maxFileBytes = 64 << 20;

/** @type {[string, string][]} */
const encodings = [["", "UTF-8"], ...Object.entries(words.encodings)];

/**
 * The refusals that a choice of columns answers.
 * @type {Record<string, (params: Record<string, unknown>) => string>}
 */
const columnQuestions = {
  no_header: () => words.columns.unknown,
  column_missing: ({ columns }) => words.columns.missing(term(String(columns))),
  column_twice: ({ first, second }) => words.columns.twice(String(first), String(second)),
  columns_dropped: ({ what }) => words.columns.dropped(term(String(what))),
};

/** @param {HTMLElement} main */
export default async function (main) {
  fill(main, heading(words.title, { lead: words.lead, back: [common.sections.products, "/admin/products"] }), new Importer().node);
}

class Importer {
  #file = input(words.fileLabel, "file", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", hint: words.fileHint });
  #encoding = select(words.encoding, "encoding", encodings, { hint: words.encodingHint });
  #choice = el("fieldset", { onchange: () => this.#choose() }, fieldRow(this.#file, this.#encoding));
  #bar = el("progress", { "aria-label": words.progress, hidden: true });
  #status = el("p", { class: "muted", role: "status" }, words.choose);
  #outcome = el("div", { class: "stack" });
  /** @type {Blob | undefined} */
  #content;
  #skipFaulty = false;
  /** @type {import("./import-columns.js").Choices} */
  #columns = new Map();

  node = el("div", { class: "stack" }, section(words.file, this.#choice, this.#bar, this.#status), this.#outcome);

  async #choose() {
    const file = controlOf(this.#file).files?.[0];
    fill(this.#outcome);
    if (!file) return;
    this.#skipFaulty = false;
    this.#columns = new Map();
    await this.#preview(async () => {
      if (file.size > maxFileBytes) throw fieldError("file", words.tooLarge);
      // A copy, so that what is imported is what was previewed even if the file changes.
      this.#content = new Blob([await file.arrayBuffer()], { type: "application/octet-stream" });
    });
  }

  /** @param {() => Promise<unknown>} prepare */
  async #preview(prepare) {
    const report = await this.#busy(() => prepare().then(() => this.#send(true, words.checking)));
    if (!report) return;
    const isEmpty = report.products === 0;
    setText(this.#status, isEmpty ? words.allSkipped : words.ready);
    const start = !isEmpty && button(words.start(count(report.products)), () => this.#store(), "primary");
    const promise = !isEmpty && el("p", { class: "hint" }, this.#skipFaulty ? words.faultyLeftOut : words.allOrNone);
    fill(this.#outcome, el("div", { class: "row" }, start, this.#changeColumns(report.columns), promise), ...reportPanels(report));
  }

  /** @param {ImportReport["columns"]} columns */
  #changeColumns(columns) {
    return columns && button(words.columns.change, async () => this.#askForColumns(columns, []));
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
    const report = await this.#busy(() => this.#send(false, words.storing));
    if (report) await goWithToast(words.done(count(report.products)), "/admin/products");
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
      setText(this.#status, share < 1 ? words.sending(percent(100 * share)) : working);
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
      setText(this.#status, common.sentences(columnQuestions[reason](params ?? {}), words.notYet));
      return this.#askForColumns(columns, ["stock", "pictures"].filter((meaning) => String(params?.what).includes(meaning)));
    }
    const placed = errors || showFieldError(this.node, error);
    setText(this.#status, common.sentences(placed ? "" : errorMessage(error), words.notStored));
    const skip = button(words.skip, () => this.#preview(async () => (this.#skipFaulty = true)));
    const offer = el("div", { class: "row" }, skip, this.#changeColumns(columns), el("p", { class: "hint" }, words.skipHint));
    fill(this.#outcome, errors && notesPanel(words.errors, words.errorsLead, errors), errors && offer);
  }
}
