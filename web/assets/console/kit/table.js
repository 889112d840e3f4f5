// Tables, which become lists of cards on a phone.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { common } from "./messages.js";
import { button } from "./page.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

/**
 * A column of "actions" keeps its title for screen readers only.
 * @template T
 * @typedef {[title: string, cell: (row: T) => Child, kind?: "number" | "actions"]} Column
 */

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 */
export function table(columns, rows) {
  const titles = columns.map(([title, , kind]) =>
    el("th", { scope: "col", class: kind }, el("span", { class: kind === "actions" && "unseen" }, title)),
  );
  const body = el("tbody", {}, ...rows.map((row) => tableRow(columns, row)));
  return el("table", { class: "table" }, el("thead", {}, el("tr", {}, ...titles)), body);
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T} row
 */
function tableRow(columns, row) {
  return el("tr", { tabindex: -1 }, ...columns.map(([title, cell, kind]) => el("td", { class: kind, "data-title": title }, cell(row))));
}

/**
 * Reads the page of a list that follows a cursor.
 * @template T
 * @param {string} path with or without a query
 * @param {string | null} after
 * @returns {Promise<List<T>>}
 */
export function readPage(path, after) {
  return read(after ? `${path}${path.includes("?") ? "&" : "?"}after=${encodeURIComponent(after)}` : path);
}

/**
 * A table of one of the API's lists, which grows by a page at a time.
 * @template T
 */
export class PagedTable {
  node = el("div", { class: "panel listing" });
  /** @type {T[]} */
  rows = [];
  #columns;
  #whenEmpty;
  #path = "";
  /** @type {string | null} */
  #next = null;
  #more = button(common.showMore, () => this.#extend(), "small more");

  /**
   * @param {Column<T>[]} columns
   * @param {Child} whenEmpty
   */
  constructor(columns, whenEmpty) {
    this.#columns = columns;
    this.#whenEmpty = whenEmpty;
  }

  /**
   * Shows the first page of a list: by default the same one, afresh.
   * @param {string} [path]
   */
  async load(path = this.#path) {
    this.#path = path;
    /** @type {List<T>} */
    const page = await readPage(path, null);
    if (path !== this.#path) return;
    this.rows = page.data;
    fill(this.node, page.data.length ? table(this.#columns, page.data) : this.#whenEmpty, this.#more);
    this.#setNext(page.next);
  }

  async #extend() {
    const shown = this.rows;
    /** @type {List<T>} */
    const page = await readPage(this.#path, this.#next);
    if (shown !== this.rows) return;
    const added = page.data.map((row) => tableRow(this.#columns, row));
    this.rows.push(...page.data);
    this.node.querySelector("tbody")?.append(...added);
    added[0]?.focus();
    this.#setNext(page.next);
  }

  /** @param {string | null} next */
  #setNext(next) {
    this.#next = next;
    this.#more.hidden = !next;
  }
}
