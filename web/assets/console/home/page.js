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
import { runChecks } from "../setup/checks.js";
import { words } from "./messages.js";

/** The figures add up all of today's orders, so they are read seldom. */
const everyMs = 15_000;
const salesShown = 5;
/** The set-up checks ask other servers. The page waits this long for them, and then goes on without. */
const checksWaitMs = 300;

/** @param {HTMLElement} main */
export default async function (main) {
  const checking = can("manager") ? countWrong() : Promise.resolve(0);
  const paths = ["/admin/today", "/admin/attention", "/admin/sales?limit=1", salesPath("draft")];
  /** @type {[Today, List<Concerns>, List<Sale>, List<Sale>]} */
  const [first, attention, any, drafts] = /** @type {any} */ (await Promise.all(paths.map((path) => read(path))));
  const sales = await Promise.all([followSales("running", words.onNow), followSales("upcoming", words.next)]);
  const [numbers, tasks] = [new Slot(), new Slot()];
  let today = first;
  let concerns = attention.data;
  let wrong = await Promise.race([checking, new Promise((resolve) => setTimeout(resolve, checksWaitMs, 0))]);

  function draw() {
    numbers.draw([today], () => todayFigures(today));
    tasks.draw([today.to_ship, concerns, wrong], () => taskList(today, concerns, drafts, wrong));
  }

  draw();
  const top = heading(words.title, {
    lead: words.lead(shop.time_zone.replaceAll("_", " ")),
    actions: [can("manager") && linkButton(words.newSale, "/admin/sales/new", "primary")],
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
  void checking.then((latest) => {
    wrong = latest;
    draw();
  });
}

/** Counts the set-up checks that fail. If they cannot be made, the set-up page is where that is said. */
const countWrong = () => runChecks().then((checks) => checks.filter(({ state }) => state === "wrong").length, () => 0);

/** @param {string} stage */
const salesPath = (stage) => `/admin/sales?stage=${stage}&limit=${salesShown}`;

/**
 * @param {string} stage
 * @param {string} title
 */
async function followSales(stage, title) {
  const slot = new Slot();
  slot.node.classList.add("sale-groups");
  const all = el("a", { class: "link", href: `/admin/sales?stage=${stage}` }, words.seeAll);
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
    [words.orders, el("a", { href: `/admin/orders?created_from=${day}`, "aria-label": words.ordersCounted(placed) }, placed)],
    [words.unitsSold, count(units.sold)],
    [words.unitsHeld, count(units.held)],
    [words.paid, amount(paid)],
    [words.refunded, amount(refunded)],
  ]);
}

/**
 * @param {Today} today
 * @param {Concerns[]} concerns
 * @param {List<Sale>} drafts
 * @param {number} wrong how many set-up checks fail
 */
function taskList({ to_ship: toShip }, concerns, drafts, wrong) {
  const tasks = [
    wrong > 0 && task(words.setup, count(wrong), "/admin/setup"),
    ...concerns.map((group) => task(kindOf(group.kind).title, total([group]), "/admin/attention")),
    toShip > 0 && task(words.toShip, count(toShip), "/admin/orders?status=paid"),
    drafts.data.length > 0 && task(words.drafts, `${drafts.data.length}${drafts.next ? "+" : ""}`, "/admin/sales?stage=draft"),
  ];
  return section(words.needsYou, tasks.some(Boolean) ? el("ul", { class: "tasks" }, ...tasks) : el("p", { class: "muted" }, words.nothing));
}

/**
 * @param {string} title
 * @param {string} number
 * @param {string} href
 */
const task = (title, number, href) => el("li", {}, el("a", { href }, title, " ", el("strong", {}, number)));
