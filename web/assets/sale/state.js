// A sale's state at this instant.

import { now } from "../lib/clock.js";
import { setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { text } from "../messages.js";

/** @param {Sale} sale */
export function unitsLeft(sale) {
  return sale.items.reduce((sum, item) => sum + item.stock, 0);
}

/** @type {WeakMap<Item[], {byVariant: Map<string, Item>, byProduct: Map<string, Item[]>}>} */
const indexes = new WeakMap();

/** @param {Sale} sale whose list of items is replaced, and never changed */
function indexOf({ items }) {
  let index = indexes.get(items);
  if (index) return index;
  index = { byVariant: new Map(items.map((item) => [item.variant_id, item])), byProduct: new Map() };
  for (const item of items) index.byProduct.set(item.product_id, [...(index.byProduct.get(item.product_id) ?? []), item]);
  indexes.set(items, index);
  return index;
}

/**
 * @param {Sale} sale
 * @param {string} variantId
 */
export const itemOf = (sale, variantId) => indexOf(sale).byVariant.get(variantId);

/**
 * @param {Sale} sale
 * @param {string} productId
 */
export const itemsOf = (sale, productId) => indexOf(sale).byProduct.get(productId) ?? [];

/**
 * @param {Sale} sale
 * @param {string} productId
 */
export const productOf = (sale, productId) => sale.products.find(({ id }) => id === productId);

/**
 * The units that anyone may buy: none of an item while somebody is in line for it.
 * @param {Item[]} items
 */
export const unitsFree = (items) => items.reduce((sum, item) => sum + (item.waiting ? 0 : item.stock), 0);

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
