// What a waiting room wishes for, beside the units that there are, and what it went without.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";
import { section, Slot } from "../../ui/section.js";
import { common } from "../kit/messages.js";
import { amount } from "../kit/money.js";
import { details } from "../kit/page.js";
import { itemName } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";
import { words } from "./messages.js";

/** @typedef {Schemas["Demand"]} Demand */
/** @typedef {Demand["items"][number] & {item: Item}} Row */

/**
 * A tally reads every place in the room, so a larger room is asked less often: every 13 seconds with 100,000.
 * @param {Demand} [last]
 */
const intervalMs = (last) => 3000 + (last?.wishers ?? 0) / 10;

/** @param {Row} row */
const shortBy = ({ first, allotted }) => Math.max(0, first - allotted);

/**
 * @param {Sale} sale
 * @param {Demand} demand
 * @returns {Row[]}
 */
function rowsOf(sale, demand) {
  const items = new Map(sale.items.map((item) => [item.variant_id, item]));
  return demand.items.flatMap((wanted) => {
    const item = items.get(wanted.variant_id);
    return item ? { ...wanted, item } : [];
  });
}

/**
 * @param {Sale} sale
 * @param {Row[]} rows
 * @param {import("../kit/table.js").Column<Row>[]} more
 */
function demandTable(sale, rows, more) {
  /** @type {import("../kit/table.js").Column<Row>[]} */
  const columns = [
    [words.figures.item, ({ item }) => itemName(sale, item)],
    [words.figures.units, (row) => count(row.allotted), "number"],
    [words.demand.first, (row) => count(row.first), "number"],
    [words.demand.all, (row) => count(row.all), "number"],
  ];
  return table([...columns, ...more], rows);
}

/** @param {string} label */
const scroller = (label) => el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label });

/** @param {Sale} sale */
export function demandPanel({ id }) {
  const [gist, list] = [new Slot(), new Slot()];
  const box = scroller(words.demand.list);
  box.append(list.node);
  /** @type {Demand | undefined} */
  let demand;
  poll(`/admin/sales/${id}/demand`, intervalMs, (/** @type {Demand} */ latest) => (demand = latest)).soon();

  /** @param {Live} live */
  function draw({ sale }) {
    const wishers = demand?.wishers ?? 0;
    const summary = wishers ? words.demand.summary(count(wishers)) : words.demand.none;
    gist.draw([demand && summary], () => demand && el("p", { class: "muted" }, summary));
    box.hidden = !wishers;
    list.draw([demand, sale.items.length], () => {
      if (!demand) return null;
      const rows = rowsOf(sale, demand).sort((a, b) => shortBy(b) - shortBy(a) || b.first - a.first || b.all - a.all);
      return demandTable(sale, rows, [[words.demand.shortBy, (row) => shortBy(row) > 0 && el("span", { class: "short" }, count(shortBy(row))), "number"]]);
    });
  }

  return { node: section(words.demand.title, gist.node, box), draw };
}

/**
 * @param {Sale} sale
 * @param {Demand} demand with its misses
 */
export function missedSection(sale, demand) {
  const rows = rowsOf(sale, demand).sort((a, b) => (b.missed ?? 0) - (a.missed ?? 0));
  const sum = (/** @type {(row: Row) => number} */ of) => rows.reduce((all, row) => all + of(row), 0);
  const box = scroller(words.demand.misses);
  box.append(demandTable(sale, rows, [[words.demand.missedIt, ({ missed = 0 }) => count(missed), "number"], [words.demand.gotNothing, ({ got_nothing: none = 0 }) => count(none), "number"]]));
  const yet = sale.state !== "ended" && words.demand.notYetTheirTurn;
  return section(
    words.demand.missed,
    el("p", { class: "muted" }, common.sentences(words.demand.aboutMisses, yet)),
    details([
      [words.demand.wishers, count(demand.wishers)],
      [words.demand.missedFirst, count(sum(({ missed = 0 }) => missed))],
      [words.demand.gotNothing, count(sum(({ got_nothing: none = 0 }) => none))],
      [words.demand.salesMissed, amount(sum(({ got_nothing: none = 0, item }) => none * item.price))],
    ]),
    box,
  );
}
