// The three charts of a running sale.

import { count, duration } from "../../lib/format.js";
import { common } from "../kit/messages.js";
import { bars, Chart, line } from "./chart.js";
import { words } from "./messages.js";

/** Each group of refusal codes has a fixed colour. All other codes are drawn as one group. */
const refusalGroups = [
  { name: words.charts.soldOut, tone: "red", codes: ["sold_out", "insufficient_stock"] },
  { name: words.charts.rateLimited, tone: "amber", codes: ["rate_limited"] },
  { name: words.charts.alreadyOrdered, tone: "blue", codes: ["already_ordered", "attempts_exhausted"] },
  { name: words.charts.notEligible, tone: "violet", codes: ["pass_required", "captcha_failed", "not_eligible"] },
  { name: words.charts.notOpen, tone: "teal", codes: ["not_started", "paused", "ended"] },
  { name: words.charts.overloaded, tone: "ink", codes: ["overloaded", "unavailable", "outcome_unknown", "internal"] },
];
const otherGroup = { name: words.charts.other, tone: "grey", codes: [] };
const successes = ["placed", "replayed"];

/** @param {(number | null)[]} values */
export const sum = (values) => values.map(Number).reduce((total, value) => total + value, 0);

/** @param {Outcomes} outcomes */
export const refusalsIn = (outcomes) => Object.entries(outcomes).filter(([code]) => !successes.includes(code));

/** @param {string} code */
const groupOf = (code) => refusalGroups.find(({ codes }) => codes.includes(code)) ?? otherGroup;

/** @param {LivePoint[]} points @returns {Series[]} */
function refusalSeries(points) {
  return [...refusalGroups, otherGroup]
    .map((group) => {
      const values = points.map(({ outcomes }) => sum(refusalsIn(outcomes).map(([code, n]) => (groupOf(code) === group ? n : 0))));
      return { name: group.name, tone: group.tone, values, figure: sum(values) };
    })
    .filter(({ figure }) => figure > 0);
}

/** @param {LivePoint[]} points @returns {Series} */
function stockSeries(points) {
  const values = points.map((point) => point.units_left);
  return { name: words.figures.unitsLeft, tone: "blue", values, figure: values[values.length - 1] };
}

export function saleCharts() {
  const orders = new Chart(words.figures.orders, bars);
  const stock = new Chart(words.charts.stock, line);
  const refusals = new Chart(words.figures.refusals, bars);

  /** @param {Live} live */
  function draw(live) {
    const { points, step_seconds: step, sale } = live;
    const clock = new Intl.DateTimeFormat(common.timeLocale, { timeStyle: step < 60 ? "medium" : "short", hourCycle: "h23", timeZone: sale.time_zone });
    const times = points.map(({ at }) => clock.format(new Date(at)));
    const unit = step === 1 ? words.charts.eachSecond : words.charts.every(duration(step));
    const since = times[0];

    const placed = points.map(({ outcomes }) => outcomes.placed ?? 0);
    orders.draw({
      times,
      unit,
      series: [{ name: words.charts.placed, tone: "green", values: placed, figure: sum(placed) }],
      summary: words.charts.ordersSummary(since, count(sum(placed)), count(Math.max(...placed)), unit),
    });

    const left = stockSeries(points);
    stock.draw({ times, unit: words.charts.units, series: [left], summary: words.charts.stockSummary(since, String(left.values[0]), String(left.figure)) });

    const series = refusalSeries(points);
    const counted = series.map(({ name, figure }) => `${name} ${count(figure)}`).join(", ");
    refusals.draw({ times, unit, series, summary: counted ? words.charts.refusalsSummary(since, counted) : words.charts.noRefusals(since) });
  }

  return { nodes: [orders.node, stock.node, refusals.node], draw };
}
