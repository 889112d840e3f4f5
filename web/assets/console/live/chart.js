// A chart of stacked bars or of a line, with its numbers in a table below.

import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { words } from "./messages.js";

/** The drawing is stretched to its box, so coordinates are percentages of the box. */
const full = 100;
const barShare = 0.72;

/** @param {number} value @returns {number} the least of 2, 4, 6, 8, 10, 20… that reaches it, so its half is whole */
function roundCeiling(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return Math.ceil(Math.max(value, 1) / power / 2) * 2 * power;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @type {Drawing} */
export function bars(series, steps) {
  const tops = Array.from({ length: steps }, () => 0);
  const sums = tops.map((_, i) => series.reduce((sum, { values }) => sum + (values[i] ?? 0), 0));
  const ceiling = roundCeiling(Math.max(...sums));
  const step = full / steps;
  const shapes = series.map(({ tone, values }) => {
    const boxes = values.map((value, i) => {
      if (!value) return "";
      const height = (value / ceiling) * full;
      tops[i] += height;
      return `M${(i + (1 - barShare) / 2) * step} ${full - tops[i]}h${step * barShare}v${height}h${-step * barShare}z`;
    });
    return shape("path", { class: "bars", "data-tone": tone, d: boxes.join("") });
  });
  return { ceiling, shapes };
}

/** @type {Drawing} */
export function line([{ tone, values }], steps) {
  const ceiling = roundCeiling(Math.max(...values.map(Number)));
  const known = values.flatMap((value, i) => (value === null ? [] : [[(i / steps) * full, full - (value / ceiling) * full]]));
  const [left, top] = known[0];
  const d = `M${left} ${top}${known.map(([x, y]) => `H${x}V${y}`).join("")}H${full}`;
  return {
    ceiling,
    shapes: [
      shape("path", { class: "area", "data-tone": tone, d: `${d}V${full}H${left}z` }),
      shape("path", { class: "line", "data-tone": tone, d }),
    ],
  };
}

export class Chart {
  #drawing;
  #plot = shape("svg", { viewBox: `0 0 ${full} ${full}`, preserveAspectRatio: "none", role: "img" });
  #unit = el("p", { class: "hint" });
  #scale = el("div", { class: "chart-scale", "aria-hidden": "true" });
  #times = el("div", { class: "chart-times", "aria-hidden": "true" });
  #legend = el("ul", { class: "chart-legend" });
  #table = el("table");
  #numbers;
  #tabulate = () => {};

  /**
   * @param {string} title
   * @param {Drawing} drawing
   */
  constructor(title, drawing) {
    this.#drawing = drawing;
    this.#numbers = el(
      "details",
      { class: "chart-numbers", ontoggle: () => this.#tabulate() },
      el("summary", {}, words.charts.numbers),
      el("div", { tabindex: 0, role: "region", "aria-label": words.charts.asTable(title) }, this.#table),
    );
    this.node = el(
      "section",
      { class: "panel chart" },
      el("div", { class: "spread" }, el("h2", {}, title), this.#unit),
      el("div", { class: "chart-frame" }, this.#scale, this.#plot, this.#times),
      this.#legend,
      this.#numbers,
    );
  }

  /** @param {{times: string[], series: Series[], unit: string, summary: string}} data */
  draw({ times, series, unit, summary }) {
    const { ceiling, shapes } = this.#drawing(series, times.length);
    const grid = shape("path", { class: "grid", d: `M0 0H${full}M0 ${full / 2}H${full}M0 ${full}H${full}` });
    fill(this.#plot, grid, ...shapes);
    this.#plot.setAttribute("aria-label", summary);
    setText(this.#unit, unit);
    fill(this.#scale, ...[ceiling, ceiling / 2, 0].map((value) => el("span", {}, count(value))));
    fill(this.#times, ...[times[0], times[times.length >> 1], words.charts.now].map((time) => el("span", {}, time)));
    fill(this.#legend, ...series.map(legendEntry));
    this.#tabulate = () => fill(this.#table, ...tableOf(times, series));
    // An open table is not updated, so that it can be read.
    if (!this.#numbers.open) fill(this.#table);
  }
}

/** @param {Series} series */
function legendEntry({ name, tone, figure }) {
  return el("li", { "data-tone": tone }, `${name} `, el("strong", {}, count(figure)));
}

/**
 * @param {string[]} times
 * @param {Series[]} series
 */
function tableOf(times, series) {
  const headings = [words.charts.time, ...series.map(({ name }) => name)].map((name) => el("th", { scope: "col" }, name));
  const rows = times.map((time, i) =>
    el("tr", {}, el("th", { scope: "row" }, time), ...series.map(({ values }) => el("td", {}, values[i]?.toString() ?? "–"))),
  );
  return [el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows.reverse())];
}
