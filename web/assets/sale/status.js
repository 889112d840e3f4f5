// The sale's state, countdown and stock.

import { now } from "../lib/clock.js";
import { el, setText } from "../lib/dom.js";
import { count, dateTime, timeParts, twoDigits } from "../lib/format.js";
import { text } from "../messages.js";
import { nextDeadline, phaseOf, showState, stateOf, stockLabel, unitsLeft } from "./state.js";

const units = /** @type {const} */ (["days", "hours", "minutes", "seconds"]);

export class Status {
  #badge = el("span", { class: "badge", role: "status" });
  #date = el("p", { class: "hint" });
  #explanation = el("p");
  #label = el("span", { class: "countdown-label" });
  #cells = units.map((unit) => {
    const digits = el("b");
    return { unit, digits, node: el("span", { class: "cell" }, digits, el("small", {}, text.time[unit])) };
  });
  #clock = el("span", { class: "cells" }, ...this.#cells.map((cell) => cell.node));
  #countdown = el("div", { class: "countdown", role: "timer" }, this.#label, this.#clock);
  #bar = el("progress", { "aria-hidden": "true" });
  #left = el("span");
  #stock = el("p", { class: "stock" }, this.#bar, this.#left);

  node = el(
    "div",
    { class: "panel stack sale-status" },
    el("div", { class: "spread" }, this.#badge, this.#stock),
    this.#countdown,
    this.#date,
    this.#explanation,
  );

  /**
   * @param {Sale} sale
   * @param {Item[]} [items] those whose stock is shown
   */
  draw(sale, items = sale.items) {
    const state = stateOf(sale);
    showState(this.#badge, sale);
    // Only the waiting room knows whether units may still come back, so its own panel says that.
    const leftToRoom = sale.mode === "queue" && state === "sold_out";
    setText(this.#explanation, leftToRoom ? "" : (text.sale.explanations[phaseOf(sale)] ?? ""));
    this.#explanation.hidden = !this.#explanation.textContent;
    this.#stock.hidden = state === "ended";
    this.#drawCountdown(sale);
    this.#drawStock({ ...sale, items });
  }

  /** @param {Sale} sale */
  #drawCountdown(sale) {
    const deadline = nextDeadline(sale);
    this.#countdown.hidden = this.#date.hidden = !deadline;
    if (!deadline) return;
    const parts = timeParts(deadline.at - now());
    setText(this.#label, deadline.label);
    setText(this.#date, (stateOf(sale) === "upcoming" ? text.sale.startsAt : text.sale.endsAt)(dateTime(deadline.at)));
    for (const { unit, digits, node } of this.#cells) {
      setText(digits, twoDigits(parts[unit]));
      node.hidden = unit === "days" && parts.days === 0;
    }
  }

  /** @param {Sale} sale */
  #drawStock(sale) {
    const allotted = sale.items.reduce((sum, item) => sum + item.allotted, 0);
    const left = unitsLeft(sale);
    this.#bar.max = allotted;
    this.#bar.value = left;
    this.#bar.hidden = sale.mode === "draw";
    setText(this.#left, this.#bar.hidden ? stockLabel(sale, left) : text.sale.leftOf(count(left), count(allotted)));
  }
}
