// Ticking orders in a list, and the bar that acts on them.

import { el, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { can } from "../kit/context.js";
import { checkbox, controlOf } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { button } from "../kit/page.js";
import { readPage } from "../kit/table.js";
import { blockMany, cancelMany, refundMany } from "./bulk.js";
import { words } from "./messages.js";
import { exportPath } from "./parts.js";

/** The most ids that an export takes. */
const maxExported = 500;
/** The most orders that the page keeps in memory for one action. */
const maxMatching = 50_000;

export class Selection {
  node;
  #filters;
  #shown;
  /** @type {Map<HTMLInputElement, FullOrder>} */
  #boxes = new Map();
  #all = checkbox(words.selection.all, "all");
  #status = el("p", { class: "muted", role: "status" });
  #actions;

  /**
   * @param {URLSearchParams} filters
   * @param {() => FullOrder[]} shown the list's rows
   * @param {() => Promise<void>} reload
   */
  constructor(filters, shown, reload) {
    this.#filters = filters;
    this.#shown = shown;
    /** @type {(label: string, action: (orders: FullOrder[]) => Promise<boolean>) => HTMLElement | false} */
    const change = (label, action) => can("manager") && button(label, async () => (await action(await this.#orders())) && reload(), "small danger");
    this.#actions = el(
      "div",
      { class: "row" },
      button(words.selection.exportTicked, async () => this.#export(), "small"),
      change(words.selection.cancel, cancelMany),
      change(words.selection.refund, refundMany),
      change(words.selection.block, blockMany),
    );
    this.#all.addEventListener("input", () => this.#tickAll(this.#isAll));
    this.node = el("div", { class: "row selection", hidden: true }, this.#all, this.#status, this.#actions);
  }

  get #isAll() {
    return controlOf(this.#all).checked;
  }

  get #ticked() {
    return [...this.#boxes].filter(([box]) => box.checked).map(([, order]) => order);
  }

  /** @param {FullOrder} order */
  box(order) {
    const box = el("input", { type: "checkbox", "aria-label": words.selection.tick(order.id), checked: this.#isAll });
    box.addEventListener("input", () => {
      controlOf(this.#all).checked = false;
      this.#draw();
    });
    this.#boxes.set(box, order);
    return el("label", {}, box);
  }

  /** Starts afresh, once the list has been loaded. */
  clear() {
    const shown = new Set(this.#shown());
    this.#boxes = new Map([...this.#boxes].filter(([, order]) => shown.has(order)));
    this.node.hidden = shown.size === 0;
    this.#tickAll(false);
  }

  /** @param {boolean} checked */
  #tickAll(checked) {
    for (const box of [controlOf(this.#all), ...this.#boxes.keys()]) box.checked = checked;
    this.#draw();
  }

  #draw() {
    const ticked = this.#ticked.length;
    this.#actions.hidden = ticked === 0;
    setText(this.#status, this.#isAll ? words.selection.allTicked : ticked ? words.selection.ticked(count(ticked)) : "");
  }

  /** Reads all that match before anything is asked, so that the question has the true count and later orders stay out. */
  async #orders() {
    if (!this.#isAll) return this.#ticked;
    /** @type {FullOrder[]} */
    const orders = [];
    try {
      for (let after = /** @type {string | null} */ (""); after !== null; ) {
        /** @type {List<FullOrder>} */
        const page = await readPage(`/admin/orders?${new URLSearchParams([...this.#filters, ["limit", "500"]])}`, after);
        orders.push(...page.data);
        if (orders.length > maxMatching) throw fieldError("", words.selection.tooMany(count(maxMatching)));
        setText(this.#status, words.selection.counting(count(orders.length)));
        after = page.next;
      }
      return orders;
    } finally {
      this.#draw();
    }
  }

  #export() {
    const ids = this.#ticked.map(({ id }) => id);
    if (!this.#isAll && ids.length > maxExported) throw fieldError("", words.selection.tooManyToExport(count(maxExported)));
    const filters = this.#isAll ? this.#filters : new URLSearchParams({ ids: ids.join() });
    el("a", { href: exportPath(filters), download: "orders.xlsx" }).click();
  }
}
