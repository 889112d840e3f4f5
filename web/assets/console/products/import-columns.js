// Saying which column of a file is which.

import { el } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { checkbox, controlOf, fieldRow, select } from "../kit/fields.js";
import { button } from "../kit/page.js";
import { words } from "./import-messages.js";

/** @typedef {NonNullable<ImportReport["columns"]>} Columns */
/** @typedef {Map<string, number[]>} Choices the numbers of the columns that have each meaning, or none to do without */

/** @type {[string, string][]} */
const meanings = [["", words.columns.leaveOut], ...Object.entries(words.columns.meanings)];

/** The meanings that several columns may share. */
const shared = ["", "pictures", "variant"];

/**
 * The choices as the API takes them.
 * @param {Choices} choices
 */
export function columnsParameter(choices) {
  return [...choices].flatMap(([meaning, numbers]) => (numbers.length ? numbers.map((n) => `${meaning}=#${n}`) : `${meaning}=`)).join(",");
}

/**
 * @param {Columns} columns
 * @param {string[]} dropped what the file was refused for dropping, which the person may waive
 * @param {(choices: Choices) => Promise<unknown>} use
 */
export function columnsPanel(columns, dropped, use) {
  const fields = columns.map(({ name, example, meaning, suggestion }, i) =>
    select(name || words.columns.numbered(String(i + 1)), `column-${i + 1}`, meanings, { value: meaning || suggestion, hint: example }),
  );
  const controls = fields.map(controlOf);
  const numbersOf = (/** @type {string} */ meaning) => controls.flatMap((control, i) => (control.value === meaning ? i + 1 : []));

  /** @param {HTMLInputElement} kept takes its meaning from any other column */
  function keepAlone(kept) {
    if (shared.includes(kept.value)) return;
    for (const control of controls) if (control !== kept && control.value === kept.value) control.value = "";
  }
  for (const control of controls) {
    keepAlone(control);
    control.addEventListener("change", () => keepAlone(control));
  }

  const waivers = new Map(dropped.map((meaning) => [meaning, checkbox(words.columns.without[meaning], `without-${meaning}`)]));

  function chosen() {
    /** @type {Choices} */
    const choices = new Map();
    for (const [meaning] of meanings.slice(1)) {
      const before = columns.flatMap((column, i) => (column.meaning === meaning ? i + 1 : []));
      const waiver = waivers.get(meaning);
      if (waiver && controlOf(waiver).checked) choices.set(meaning, []);
      // The title is always sent, which confirms an unknown layout whose columns were all guessed right.
      else if (meaning === "title" || String(before) !== String(numbersOf(meaning))) choices.set(meaning, numbersOf(meaning));
    }
    return choices;
  }

  return section(
    words.columns.title,
    el("p", { class: "muted" }, words.columns.lead),
    fieldRow(...fields),
    ...waivers.values(),
    el("div", { class: "row" }, button(words.columns.use, () => use(chosen()), "primary")),
  );
}
