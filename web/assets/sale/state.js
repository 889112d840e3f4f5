// A sale's state at this instant.

import { now } from "../lib/clock.js";
import { setText } from "../lib/dom.js";
import { text } from "../messages.js";

/** @param {Sale} sale */
export function unitsLeft(sale) {
  return sale.items.reduce((sum, item) => sum + item.stock, 0);
}

/**
 * Moves the last state heard on by the clock, so that a sale opens and ends on
 * the second instead of at the next refresh.
 * @param {Sale} sale
 */
export function stateOf(sale) {
  if (now() >= Date.parse(sale.ends_at)) return "ended";
  if (sale.state === "upcoming" && now() >= Date.parse(sale.starts_at)) return "open";
  return sale.state;
}

/**
 * The moment worth counting down to, if there is one.
 * @param {Sale} sale
 */
export function nextDeadline(sale) {
  const state = stateOf(sale);
  if (state === "upcoming") return { label: text.sale.startsIn, at: Date.parse(sale.starts_at) };
  if (state === "open") return { label: text.sale.endsIn, at: Date.parse(sale.ends_at) };
  return null;
}

/**
 * @param {HTMLElement} badge
 * @param {string} state
 */
export function showState(badge, state) {
  badge.dataset.state = state;
  setText(badge, text.sale.states[state] ?? state);
}
