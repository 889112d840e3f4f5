// A sale's Live tab. Its controls are built once, so that a poll loses neither typed text nor the focus.

import { read } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";
import { unitsLeft } from "../../sale/state.js";
import { Slot } from "../../ui/section.js";
import { controlOf, select } from "../kit/fields.js";
import { amount } from "../kit/money.js";
import { figures } from "../kit/page.js";
import { saleTabs, displayState } from "../kit/sale-tabs.js";
import { refusalsIn, saleCharts, sum } from "./charts.js";
import { saleControls } from "./controls.js";
import { crowdPanel } from "./crowd.js";
import { demandPanel } from "./demand.js";
import { breakdown } from "./items.js";
import { words } from "./messages.js";
import { noticePanel } from "./notice.js";
import { testSection } from "./tests.js";

const liveMs = 1000;
/** A report adds up all the sale's orders, so it is read less often. */
const reportMs = 3000;

/** @type {[seconds: string, label: string][]} */
const periods = [
  ["60", words.period.minute],
  ["300", words.period.fiveMinutes],
  ["3600", words.period.hour],
  ["86400", words.period.day],
];

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  const path = `/admin/sales/${id}`;
  const period = select(words.period.label, "seconds", periods, { value: "300", onchange: changePeriod });
  const livePath = () => `${path}/live?seconds=${controlOf(period).value}`;
  /** @type {[Live, SaleReport]} */
  let [live, report] = await Promise.all([read(livePath()), read(`${path}/report`)]);

  const head = saleTabs(live.sale);
  const controls = saleControls(() => live, refresh);
  const headline = new Slot();
  const tests = new Slot();
  const items = breakdown();
  const notice = noticePanel(() => live.sale, refresh);
  const charts = saleCharts();
  const crowd = crowdPanel(live.sale, refresh);
  const demand = live.sale.mode === "queue" && live.sale.state !== "ended" ? demandPanel(live.sale) : undefined;
  let shownTitle = titleKey(live.sale);

  function draw() {
    const { sale } = live;
    if (shownTitle !== titleKey(sale)) find(head, ".titles").replaceWith(find(saleTabs(sale), ".titles"));
    shownTitle = titleKey(sale);
    const numbers = headlineNumbers(live, report);
    headline.draw(numbers, () => figures(numbers));
    tests.draw([report.test], () => testSection(report.test));
    items.draw(live, report);
    notice.draw();
    controls.draw();
    charts.draw(live);
    crowd?.draw(live);
    demand?.draw(live);
  }

  function followLive() {
    return poll(livePath(), liveMs, showLive);
  }

  /** @param {Live} latest */
  function showLive(latest) {
    live = latest;
    draw();
  }

  function changePeriod() {
    liveReadings.stop();
    liveReadings = followLive();
    liveReadings.soon();
  }

  function refresh() {
    liveReadings.soon();
    reportReadings.soon();
  }

  let liveReadings = followLive();
  const reportReadings = poll(`${path}/report`, reportMs, (/** @type {SaleReport} */ latest) => (report = latest));
  const isEarly = live.sale.state === "upcoming";
  draw();
  fill(
    main,
    head,
    el("div", { class: "toolbar" }, controls.node, period),
    notice.node,
    headline.node,
    tests.node,
    // Before the start, the demand is the news, and the charts are empty.
    isEarly && demand?.node,
    el("div", { class: "charts" }, ...charts.nodes),
    !isEarly && demand?.node,
    live.sale.products.length > 1 ? el("div", { class: "stack" }, crowd?.node, items.node) : el("div", { class: crowd ? "columns" : "stack" }, items.node, crowd?.node),
  );
}

/** @param {Sale} sale */
const titleKey = (sale) => [displayState(sale), sale.starts_at, sale.ends_at, sale.title, sale.product_id].join();

/**
 * @param {Live} live
 * @param {SaleReport} report
 * @returns {[string, string][]}
 */
function headlineNumbers({ sale, totals }, { units, orders, paid }) {
  return [
    [words.figures.unitsLeft, count(unitsLeft(sale))],
    [words.figures.unitsHeld, count(units.held)],
    [words.figures.unitsSold, count(units.sold)],
    [words.figures.orders, count(sum(Object.values(orders)))],
    [words.figures.refusals, count(sum(refusalsIn(totals).map(([, n]) => n)))],
    [words.figures.paid, amount(paid)],
  ];
}
