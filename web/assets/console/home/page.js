// The console's home: today's figures, what needs a person, and the sales that are on or next.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";
import { section, Slot } from "../../ui/section.js";
import { followAttention, total } from "../attention/count.js";
import { kindOf } from "../attention/kinds.js";
import { can, shop } from "../kit/context.js";
import { amount } from "../kit/money.js";
import { figures, heading, linkButton } from "../kit/page.js";
import { table } from "../kit/table.js";
import { sum } from "../live/charts.js";
import { saleColumns } from "../sales/columns.js";
import { firstSteps } from "../sales/first-steps.js";

/** The figures add up all of today's orders, so they are read seldom. */
const everyMs = 15_000;
const salesShown = 5;

/** @param {HTMLElement} main */
export default async function (main) {
  const paths = ["/admin/today", "/admin/attention", "/admin/sales?limit=1", salesPath("draft")];
  /** @type {[Today, List<Concerns>, List<Sale>, List<Sale>]} */
  const [first, attention, any, drafts] = /** @type {any} */ (await Promise.all(paths.map((path) => read(path))));
  const sales = await Promise.all([followSales("running", "On now"), followSales("upcoming", "Next")]);
  const [numbers, tasks] = [new Slot(), new Slot()];
  let today = first;
  let concerns = attention.data;

  function draw() {
    numbers.draw([today], () => todayFigures(today));
    tasks.draw([today.to_ship, concerns], () => taskList(today, concerns, drafts));
  }

  draw();
  const top = heading("Today", {
    lead: `The orders placed since midnight in ${shop.time_zone.replaceAll("_", " ")}, without tests.`,
    actions: [can("manager") && linkButton("New sale", "/admin/sales/new", "primary")],
  });
  fill(main, top, numbers.node, tasks.node, !any.data.length && can("manager") && (await firstSteps()), ...sales);
  poll("/admin/today", everyMs, (/** @type {Today} */ latest) => {
    today = latest;
    draw();
  });
  followAttention((latest) => {
    concerns = latest;
    draw();
  });
}

/** @param {string} stage */
const salesPath = (stage) => `/admin/sales?stage=${stage}&limit=${salesShown}`;

/**
 * @param {string} stage
 * @param {string} title
 */
async function followSales(stage, title) {
  const slot = new Slot();
  slot.node.classList.add("sale-groups");
  const all = el("a", { class: "link", href: `/admin/sales?stage=${stage}` }, "See them all");
  /** @param {List<Sale>} sales */
  const draw = ({ data, next }) => slot.draw([data, next], () => data.length > 0 && section(title, table(saleColumns, data), next && all));
  draw(await read(salesPath(stage)));
  poll(salesPath(stage), everyMs, draw);
  return slot.node;
}

/** @param {Today} today */
function todayFigures({ day, orders, units, paid, refunded }) {
  const placed = count(sum(Object.values(orders)));
  return figures([
    ["Orders", el("a", { href: `/admin/orders?created_from=${day}`, "aria-label": `Orders: ${placed}` }, placed)],
    ["Units sold", count(units.sold)],
    ["Units held", count(units.held)],
    ["Paid", amount(paid)],
    ["Refunded", amount(refunded)],
  ]);
}

/**
 * @param {Today} today
 * @param {Concerns[]} concerns
 * @param {List<Sale>} drafts
 */
function taskList({ to_ship: toShip }, concerns, drafts) {
  const tasks = [
    ...concerns.map((group) => task(kindOf(group.kind).title, total([group]), "/admin/attention")),
    toShip > 0 && task("Orders to ship", count(toShip), "/admin/orders?status=paid"),
    drafts.data.length > 0 && task("Drafts that shoppers cannot see yet", `${drafts.data.length}${drafts.next ? "+" : ""}`, "/admin/sales?stage=draft"),
  ];
  return section("Needs you", tasks.some(Boolean) ? el("ul", { class: "tasks" }, ...tasks) : el("p", { class: "muted" }, "Nothing needs you now."));
}

/**
 * @param {string} title
 * @param {string} number
 * @param {string} href
 */
const task = (title, number, href) => el("li", {}, el("a", { href }, title, " ", el("strong", {}, number)));
