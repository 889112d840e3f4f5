// What a waiting room wishes for, beside the units that there are, and what it went without.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";
import { section, Slot } from "../../ui/section.js";
import { amount } from "../kit/money.js";
import { details } from "../kit/page.js";
import { itemName } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";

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
    ["Item", ({ item }) => itemName(sale, item)],
    ["Units", (row) => count(row.allotted), "number"],
    ["First wishes", (row) => count(row.first), "number"],
    ["All wishes", (row) => count(row.all), "number"],
  ];
  return table([...columns, ...more], rows);
}

/** @param {string} label */
const scroller = (label) => el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label });

/** @param {Sale} sale */
export function demandPanel({ id }) {
  const [gist, list] = [new Slot(), new Slot()];
  const box = scroller("Demand for each item");
  box.append(list.node);
  /** @type {Demand | undefined} */
  let demand;
  poll(`/admin/sales/${id}/demand`, intervalMs, (/** @type {Demand} */ latest) => (demand = latest)).soon();

  /** @param {Live} live */
  function draw({ sale }) {
    const wishers = demand?.wishers ?? 0;
    const words = wishers ? `People with wishes: ${count(wishers)}. The items that are shortest of units come first.` : "Nobody has made a wish yet.";
    gist.draw([demand && words], () => demand && el("p", { class: "muted" }, words));
    box.hidden = !wishers;
    list.draw([demand, sale.items.length], () => {
      if (!demand) return null;
      const rows = rowsOf(sale, demand).sort((a, b) => shortBy(b) - shortBy(a) || b.first - a.first || b.all - a.all);
      return demandTable(sale, rows, [["Short by", (row) => shortBy(row) > 0 && el("span", { class: "short" }, count(shortBy(row))), "number"]]);
    });
  }

  return { node: section("Demand", gist.node, box), draw };
}

/**
 * @param {Sale} sale
 * @param {Demand} demand with its misses
 */
export function missedSection(sale, demand) {
  const rows = rowsOf(sale, demand).sort((a, b) => (b.missed ?? 0) - (a.missed ?? 0));
  const sum = (/** @type {(row: Row) => number} */ of) => rows.reduce((all, row) => all + of(row), 0);
  const box = scroller("Misses for each item");
  box.append(demandTable(sale, rows, [["Missed it", ({ missed = 0 }) => count(missed), "number"], ["Got nothing", ({ got_nothing: none = 0 }) => count(none), "number"]]));
  const yet = sale.state === "ended" ? "" : " Those whose turn has not come count as misses until it does.";
  return section(
    "Missed",
    el("p", { class: "muted" }, `A miss is somebody who never had an order of their first wish. A hold that lapsed is no miss. Sales missed are one first wish for each person who got nothing.${yet}`),
    details([
      ["People with wishes", count(demand.wishers)],
      ["Missed their first wish", count(sum(({ missed = 0 }) => missed))],
      ["Got nothing", count(sum(({ got_nothing: none = 0 }) => none))],
      ["Sales missed", amount(sum(({ got_nothing: none = 0, item }) => none * item.price))],
    ]),
    box,
  );
}
