// Repeating a sale at chosen times on chosen days.

import { ApiError, read } from "../../lib/api.js";
import { startClock } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { form, Values } from "../kit/form.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { noted } from "../kit/page.js";
import { errorWords } from "../kit/refusals.js";
import { itemName, saleTabs } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";
import { clockTime } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { dayName, readTimetable, timetable } from "./timetable.js";

/** @typedef {Schemas["Copies"]} Copies */

const typingPauseMs = 250;

const causes = { passed: "it has passed", skipped: "the clocks skip it", taken: "this sale or another copy starts then" };

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  const path = `/admin/sales/${id}`;
  /** @type {[Sale, void]} */
  const [sale] = await Promise.all([read(path), startClock()]);
  const times = timetable(sale);
  const plan = el("div", { class: "stack" });
  /** @type {(body: object) => Promise<Copies>} */
  const create = postOnce(`${path}/copies`);
  const node = form({
    fields: [times.node, plan],
    action: "Publish the copies",
    others: [el("button", { class: "button", name: "draft" }, "Save as drafts")],
    async submit(values) {
      const draft = values.checked("draft");
      const { copies } = await create({ ...readTimetable(values), draft }).catch(raise);
      await goWithToast(`${draft ? "Drafts saved" : "Copies published"}: ${count(copies.length)}.`, "/admin/sales");
    },
  });

  /**
   * @param {unknown} error
   * @returns {never}
   */
  function raise(error) {
    if (error instanceof ApiError) times.askAbout(error.problem);
    throw error;
  }

  let latest = 0;
  async function preview() {
    const turn = ++latest;
    try {
      /** @type {Copies} */
      const copies = await sendSurely("POST", `${path}/copy-previews`, readTimetable(new Values(new FormData(node))));
      if (turn === latest) fill(plan, slotsPanel(copies), stockPanel(sale, copies));
    } catch (error) {
      if (turn !== latest) return;
      if (error instanceof ApiError) times.askAbout(error.problem);
      fill(plan, el("p", { class: "notice", role: "status" }, errorWords(error)));
    }
  }

  let timer = 0;
  node.addEventListener("input", () => {
    clearTimeout(timer);
    latest++;
    timer = setTimeout(preview, typingPauseMs);
  });
  await preview();
  fill(main, saleTabs(sale), el("div", { class: "measure stack" }, about(sale), node));
}

/** @param {Sale} sale */
function about(sale) {
  const notes = [
    "Each copy has this sale’s products, prices, units and rules.",
    sale.code_required && "Access codes are not copied: each copy needs its own.",
    sale.mode === "draw" && "If it uses drand, each copy does too. Any other beacon is not copied.",
    sale.draft && "This sale itself stays a draft.",
  ];
  const other = el("a", { class: "link", href: `/admin/sales/new?copy=${sale.id}` }, "Make one copy with changes");
  return el("p", { class: "muted" }, `${notes.filter(Boolean).join(" ")} `, other);
}

/** @param {Copies} plan */
function slotsPanel({ copies, left_out: leftOut, time_zone: zone }) {
  /** @type {Map<string, string[]>} */
  const days = new Map();
  for (const slot of copies) {
    const [starts, ends] = [slot.starts_at, slot.ends_at].map((time) => clockTime(time, zone));
    const day = dayName(starts);
    const until = dayName(ends) === day ? `–${ends.slice(11)}` : ` until ${dayName(ends)}, ${ends.slice(11)}`;
    days.set(day, [...(days.get(day) ?? []), starts.slice(11) + until]);
  }
  const lines = [
    ...[...days].map(([day, slots]) => el("p", {}, el("strong", {}, day), ` ${slots.join(", ")}`)),
    ...leftOut.map(({ local, cause }) => el("p", { class: "muted" }, `No copy at ${local.slice(11)} on ${dayName(local)}, as ${causes[cause]}.`)),
  ];
  return section(`${count(copies.length)} ${copies.length === 1 ? "copy" : "copies"}`, el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "The copies" }, ...lines));
}

/**
 * @param {Sale} sale
 * @param {Copies} plan
 */
function stockPanel(sale, { stock }) {
  const items = new Map(sale.items.map((item) => [item.variant_id, item]));
  const needs = stock.map((need) => ({ ...need, item: items.get(need.variant_id), short: Math.max(0, need.needed - need.in_stock) }));
  needs.sort((a, b) => b.short - a.short || Number(b.archived) - Number(a.archived));
  const lacking = needs.filter(({ short }) => short).length;
  const total = `The copies take ${count(needs.reduce((sum, { needed }) => sum + needed, 0))} units out of stock now.`;
  const verdict = lacking ? `Variants with too few: ${count(lacking)}. Add stock, or choose fewer days or times.` : "There is enough of each.";
  /** @type {import("../kit/table.js").Column<(typeof needs)[number]>[]} */
  const columns = [
    ["Item", ({ item, archived }) => noted(item ? el("a", { href: `/admin/products/${item.product_id}`, target: "_blank" }, itemName(sale, item)) : "A variant that was just added", archived && "Archived, so it is left out.")],
    ["Needed", ({ needed }) => count(needed), "number"],
    ["In stock", (need) => !need.archived && count(need.in_stock), "number"],
    ["Short by", ({ short }) => short > 0 && el("span", { class: "short" }, count(short)), "number"],
  ];
  return section("Stock", el("p", { class: lacking > 0 && "short", role: "status" }, `${total} ${verdict}`), el("div", { class: "scroller" }, table(columns, needs)));
}
