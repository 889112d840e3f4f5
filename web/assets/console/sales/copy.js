// Repeating a sale at chosen times on chosen days.

import { ApiError, read } from "../../lib/api.js";
import { startClock } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { form, Values } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { noted } from "../kit/page.js";
import { errorWords } from "../kit/refusals.js";
import { itemName, saleTabs } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";
import { clockTime } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { words } from "./messages.js";
import { dayName, readTimetable, timetable } from "./timetable.js";
import { confirmUnpayable, isUnpayable } from "./unpayable.js";

/** @typedef {Schemas["Copies"]} Copies */

const typingPauseMs = 250;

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
    action: words.copy.publish,
    others: [el("button", { class: "button", name: "draft" }, words.copy.saveDrafts)],
    async submit(values) {
      const draft = values.checked("draft");
      if (!draft && isUnpayable(sale)) await confirmUnpayable();
      const { copies } = await create({ ...readTimetable(values), draft }).catch(raise);
      await goWithToast((draft ? words.copy.draftsSaved : words.copy.published)(count(copies.length)), "/admin/sales");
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
    words.copy.same,
    sale.code_required && words.copy.noCodes,
    sale.mode === "draw" && words.copy.beacon,
    sale.draft && words.copy.staysDraft,
  ];
  const other = el("a", { class: "link", href: `/admin/sales/new?copy=${sale.id}` }, words.copy.withChanges);
  return el("p", { class: "muted" }, common.sentences(...notes), " ", other);
}

/** @param {Copies} plan */
function slotsPanel({ copies, left_out: leftOut, time_zone: zone }) {
  /** @type {Map<string, string[]>} */
  const days = new Map();
  for (const slot of copies) {
    const [starts, ends] = [slot.starts_at, slot.ends_at].map((time) => clockTime(time, zone));
    const day = dayName(starts);
    const [from, to] = [starts.slice(11), ends.slice(11)];
    days.set(day, [...(days.get(day) ?? []), dayName(ends) === day ? `${from}–${to}` : words.copy.overnight(from, dayName(ends), to)]);
  }
  const lines = [
    ...[...days].map(([day, slots]) => el("p", {}, el("strong", {}, day), ` ${slots.join(", ")}`)),
    ...leftOut.map(({ local, cause }) => el("p", { class: "muted" }, words.copy.leftOut[cause](local.slice(11), dayName(local)))),
  ];
  return section(copies.length === 1 ? words.copy.one : words.copy.several(count(copies.length)), el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": words.copy.list }, ...lines));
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
  const total = words.copy.total(count(needs.reduce((sum, { needed }) => sum + needed, 0)));
  const verdict = lacking ? words.copy.lacking(count(lacking)) : words.copy.enough;
  /** @type {import("../kit/table.js").Column<(typeof needs)[number]>[]} */
  const columns = [
    [words.copy.item, ({ item, archived }) => noted(item ? el("a", { href: `/admin/products/${item.product_id}`, target: "_blank" }, itemName(sale, item)) : words.copy.justAdded, archived && words.copy.archived)],
    [words.copy.needed, ({ needed }) => count(needed), "number"],
    [words.copy.inStock, (need) => !need.archived && count(need.in_stock), "number"],
    [words.copy.shortBy, ({ short }) => short > 0 && el("span", { class: "short" }, count(short)), "number"],
  ];
  return section(words.copy.stock, el("p", { class: lacking > 0 && "short", role: "status" }, common.sentences(total, verdict)), el("div", { class: "scroller" }, table(columns, needs)));
}
