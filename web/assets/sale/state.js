// A sale's state at this instant.

import { now } from "../lib/clock.js";
import { setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { text } from "../messages.js";

/** @param {Sale} sale */
export function unitsLeft(sale) {
  return sale.items.reduce((sum, item) => sum + item.stock, 0);
}

/**
 * @param {Sale} sale
 * @param {string} variantId
 */
export function itemOf(sale, variantId) {
  return sale.items.find((item) => item.variant_id === variantId);
}

/**
 * A variant's units that anyone may buy: none while somebody is in line for them.
 * @param {Sale} sale
 * @param {string} variantId
 */
export function freeUnits(sale, variantId) {
  const item = itemOf(sale, variantId);
  return item && !item.waiting ? item.stock : 0;
}

/**
 * The server's last state, brought up to date by the clock, so that a sale opens and ends on
 * the second instead of at the next refresh.
 * @param {Sale} sale
 */
export function stateOf(sale) {
  if (now() >= Date.parse(sale.ends_at)) return "ended";
  if (sale.state === "upcoming" && now() >= Date.parse(sale.starts_at)) return "open";
  return sale.state;
}

/**
 * Whether the start has come, which the state of a paused sale does not tell.
 * @param {Sale} sale
 */
export const hasStarted = (sale) => now() >= Date.parse(sale.starts_at);

/**
 * How many people are on the sale's waitlist. They keep their turn even after it has been turned off.
 * @param {Sale} sale
 */
export const waitlisted = (sale) => (sale.mode === "draw" ? 0 : sale.items.reduce((sum, item) => sum + (item.waiting ?? 0), 0));

/**
 * The state to show, which has further values for a draw, a waiting room and a waitlist.
 * @param {Sale} sale
 */
export function phaseOf(sale) {
  const state = stateOf(sale);
  if (sale.mode === "draw") return drawPhase(sale, state);
  if (sale.mode === "queue" && state === "upcoming") return "gathering";
  return sale.waitlist && state === "sold_out" ? "waitlist" : state;
}

/**
 * A draw goes on after its end, so a pause still holds it up then.
 * @param {Sale} sale
 * @param {string} state
 */
function drawPhase(sale, state) {
  if (sale.paused && !sale.closed_at) return "paused";
  if (sale.drawn_at) return "drawn";
  if (state === "ended") return sale.closed_at ? "called_off" : "drawing";
  return ["open", "sold_out"].includes(state) ? "entering" : state;
}

/**
 * The moment worth counting down to, if there is one.
 * @param {Sale} sale
 */
export function nextDeadline(sale) {
  const state = stateOf(sale);
  if (state === "upcoming") return { label: text.sale.startsIn, at: Date.parse(sale.starts_at) };
  if (state !== "open") return null;
  return { label: sale.mode === "draw" ? text.sale.closesIn : text.sale.endsIn, at: Date.parse(sale.ends_at) };
}

/**
 * @param {HTMLElement} badge
 * @param {Sale} sale
 */
export function showState(badge, sale) {
  const phase = phaseOf(sale);
  badge.dataset.state = phase === "paused" ? phase : stateOf(sale);
  setText(badge, text.sale.states[phase] ?? phase);
}

/**
 * @param {Sale} sale
 * @param {number} units
 */
export function stockLabel(sale, units) {
  return (sale.mode === "draw" ? text.sale.toWin : text.sale.left)(count(units));
}
