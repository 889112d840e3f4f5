// Every sale, grouped by where it stands.

import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { unitsLeft } from "../../sale/state.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { badge, button, empty, heading, linkButton, pictured } from "../kit/page.js";
import { modeNames, displayState } from "../kit/sale-tabs.js";
import { readPage, table } from "../kit/table.js";
import { when } from "../kit/time.js";
import { firstSteps } from "./first-steps.js";

/** @type {[title: string, states: string[]][]} */
const groups = [
  ["On now", ["open", "paused", "sold_out", "awaiting_draw"]],
  ["Upcoming", ["upcoming"]],
  ["Drafts", ["draft"]],
  ["Over", ["ended", "drawn", "called_off"]],
  ["Withdrawn", ["withdrawn"]],
];

/** @type {import("../kit/table.js").Column<Sale>[]} */
const columns = [
  ["Sale", (sale) => pictured(sale.product.pictures[0], el("a", { href: homeOf(sale) }, sale.product.title), modeNames[sale.mode])],
  ["State", (sale) => badge(displayState(sale))],
  ["Starts", (sale) => when(sale.starts_at, sale.time_zone)],
  ["Ends", (sale) => when(sale.ends_at, sale.time_zone)],
  ["Taken", taken, "number"],
  ["Actions", (sale) => can("manager") && linkButton("Copy", `/admin/sales/new?copy=${sale.id}`, "small"), "actions"],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const withdrawn = new URLSearchParams(location.search).has("withdrawn");
  const path = `/admin/sales?archived=${withdrawn}`;
  /** @type {List<Sale>} */
  const sales = await readPage(path, null);
  const top = heading("Sales", { actions: [can("manager") && linkButton("New sale", "/admin/sales/new", "primary")] });
  const other = el("p", {}, el("a", { class: "link", href: withdrawn ? "?" : "?withdrawn" }, withdrawn ? "See current sales" : "See withdrawn sales"));
  if (!sales.data.length) return fill(main, top, can("manager") && !withdrawn ? await firstSteps() : empty("There are no sales here."), other);
  const panels = el("div", { class: "stack sale-groups" });
  const more = button("Show more", extend, "small more");

  function draw() {
    const drawn = groups.map(([title, states]) => {
      const rows = sales.data.filter((sale) => states.includes(displayState(sale)));
      return rows.length > 0 && section(title, table(columns, rows));
    });
    fill(panels, ...drawn);
    more.hidden = !sales.next;
  }

  async function extend() {
    /** @type {List<Sale>} */
    const page = await readPage(path, sales.next);
    sales.data.push(...page.data);
    sales.next = page.next;
    draw();
  }

  draw();
  fill(main, top, panels, more, other);
}

/** @param {Sale} sale */
const homeOf = (sale) => `/admin/sales/${sale.id}${sale.draft ? "/preview" : ""}`;

/** @param {Sale} sale */
function taken(sale) {
  const allotted = sale.items.reduce((sum, item) => sum + item.allotted, 0);
  const givenBack = sale.items.reduce((sum, item) => sum + item.given_back, 0);
  return `${count(allotted - givenBack - unitsLeft(sale))} of ${count(allotted)}`;
}
