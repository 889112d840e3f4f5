// The three charts of a running sale.

import { count, duration } from "../../lib/format.js";
import { bars, Chart, line } from "./chart.js";

/** Each group of refusal codes has a fixed colour. All other codes are drawn as one group. */
const refusalGroups = [
  { name: "Sold out", tone: "red", codes: ["sold_out", "insufficient_stock"] },
  { name: "Too many requests", tone: "amber", codes: ["rate_limited"] },
  { name: "Already ordered", tone: "blue", codes: ["already_ordered", "attempts_exhausted"] },
  { name: "No pass or not eligible", tone: "violet", codes: ["pass_required", "captcha_failed", "not_eligible"] },
  { name: "Sale not open", tone: "teal", codes: ["not_started", "paused", "ended"] },
  { name: "Shop overloaded", tone: "ink", codes: ["overloaded", "unavailable", "outcome_unknown", "internal"] },
];
const otherGroup = { name: "Other", tone: "grey", codes: [] };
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
  return { name: "Units left", tone: "blue", values, figure: values[values.length - 1] };
}

export function saleCharts() {
  const orders = new Chart("Orders", bars);
  const stock = new Chart("Stock", line);
  const refusals = new Chart("Refusals", bars);

  /** @param {Live} live */
  function draw(live) {
    const { points, step_seconds: step, sale } = live;
    const clock = new Intl.DateTimeFormat("en", { timeStyle: step < 60 ? "medium" : "short", hourCycle: "h23", timeZone: sale.time_zone });
    const times = points.map(({ at }) => clock.format(new Date(at)));
    const unit = step === 1 ? "each second" : `every ${duration(step)}`;
    const since = `since ${times[0]}`;

    const placed = points.map(({ outcomes }) => outcomes.placed ?? 0);
    orders.draw({
      times,
      unit,
      series: [{ name: "Placed", tone: "green", values: placed, figure: sum(placed) }],
      summary: `Orders placed ${since}: ${count(sum(placed))}, and at most ${count(Math.max(...placed))} ${unit}.`,
    });

    const left = stockSeries(points);
    stock.draw({ times, unit: "units", series: [left], summary: `Stock went from ${left.values[0]} to ${left.figure} ${since}.` });

    const series = refusalSeries(points);
    const counted = series.map(({ name, figure }) => `${name} ${count(figure)}`).join(", ");
    refusals.draw({ times, unit, series, summary: `Refusals ${since}: ${counted || "none"}.` });
  }

  return { nodes: [orders.node, stock.node, refusals.node], draw };
}
