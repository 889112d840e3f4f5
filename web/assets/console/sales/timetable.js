// The days and times at which a sale's copies start, on the shop's clocks.

import { now } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { checkbox, fieldRow, input, radios, select, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { clockTime } from "../kit/time.js";

/** @typedef {import("../kit/form.js").Values} Values */

const dayMs = 86_400_000;
const maxSpanDays = 731;
const weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @type {[seconds: string, name: string][]} */
const lengthUnits = [["86400", "days"], ["3600", "hours"], ["60", "minutes"]];

/** @param {number} ms of a date's midnight in UTC, where every day has 24 hours */
const dateOf = (ms) => new Date(ms).toISOString().slice(0, 10);

/** @param {string} local such as "2027-03-28T02:30" */
export const dayName = (local) => new Date(local.slice(0, 10)).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

/** @type {Record<string, [field: string, question: string, choices: [string, string, string?][]]>} */
const questions = {
  copy_time_skipped: ["if_skipped", "does not exist: the clocks go forward past it.", [["later", "Start later", "By as much as the clocks go forward."], ["leave_out", "Make no copy then"]]],
  copy_time_repeated: ["if_repeated", "happens twice: the clocks go back.", [["first", "The first time"], ["second", "The second time"]]],
};

/** @param {Sale} sale */
export function timetable(sale) {
  const [starts, ends, present] = [sale.starts_at, sale.ends_at, now()].map((time) => clockTime(time, shop.time_zone));
  const first = Date.parse((starts > present ? starts : present).slice(0, 10));
  const onClocks = Date.parse(`${ends}Z`) - Date.parse(`${starts}Z`);
  const lengthMs = onClocks >= dayMs ? onClocks : Date.parse(sale.ends_at) - Date.parse(sale.starts_at);
  const seconds = 60 * (Math.round(lengthMs / 60_000) || 60);
  const [unit] = lengthUnits.filter(([each]) => seconds % Number(each) === 0)[0];
  const asked = el("div", { class: "stack", hidden: true });
  const node = section(
    "When the copies run",
    input("Start times", "times", { value: starts.slice(11), hint: `One or more, such as 10:00, 14:00, 20:00. They are in ${shop.time_zone.replaceAll("_", " ")}.` }),
    fieldRow(input("First day", "days", { type: "date", value: dateOf(first), max: "9000-12-31" }), input("Last day", "last_day", { type: "date", value: dateOf(first + 6 * dayMs), max: "9000-12-31" })),
    el("fieldset", { class: "choices weekdays" }, el("legend", {}, "On"), ...weekdays.map((name) => checkbox(name, "weekdays", { value: name, checked: true }))),
    fieldRow(wholeInput("Each lasts", "seconds", { value: seconds / Number(unit) }), select("Counted in", "length_unit", lengthUnits, { value: unit })),
    asked,
  );

  /**
   * Puts the question that a refusal asks, if it asks one.
   * @param {Problem} problem
   */
  function askAbout({ reason, params }) {
    if (!reason || !questions[reason]) return;
    const [name, question, choices] = questions[reason];
    const local = String(params?.local);
    const others = [...asked.children].filter((child) => !child.querySelector(`[name=${name}]`));
    fill(asked, ...others, radios(`${local.slice(11)} on ${dayName(local)} ${question}`, name, choices));
    asked.hidden = false;
  }

  return { node, askAbout };
}

/** @param {Values} values */
export function readTimetable(values) {
  const seconds = values.whole("seconds") * values.whole("length_unit");
  if (seconds < 60 || seconds > 366 * 86_400) throw fieldError("seconds", "Enter a length from 1 minute to 366 days.");
  const answers = { if_skipped: values.text("if_skipped") || undefined, if_repeated: values.text("if_repeated") || undefined };
  return { days: readDays(values), times: readTimes(values.text("times")), time_zone: shop.time_zone, seconds, ...answers };
}

/** @param {Values} values */
function readDays(values) {
  const [first, last] = ["days", "last_day"].map((name) => {
    if (!/^[2-8]\d{3}-/.test(values.text(name))) throw fieldError(name, "Enter a date, with all four digits of its year.");
    return Date.parse(values.text(name));
  });
  if (last < first) throw fieldError("last_day", "The last day cannot be before the first.");
  if (last - first > maxSpanDays * dayMs) throw fieldError("last_day", "The last day must be within two years of the first.");
  const days = [];
  for (let day = first; day <= last; day += dayMs) {
    if (values.all("weekdays").includes(weekdays[(new Date(day).getUTCDay() + 6) % 7])) days.push(dateOf(day));
  }
  if (!days.length) throw fieldError("weekdays", "None of the days from the first to the last is ticked.");
  return days;
}

/** @param {string} text such as "9:30, 14 8pm" */
function readTimes(text) {
  const words = text.normalize("NFKC").toLowerCase().replace(/\s+([ap]m)/g, "$1").split(/[\s,;、]+/).filter(Boolean);
  if (!words.length) throw fieldError("times", "Enter a time, such as 10:00.");
  const times = words.map((word) => {
    const [, typed, minutes = "00", half] = /^([01]?\d|2[0-3])(?:[:.]([0-5]\d))?([ap]m)?$/.exec(word) ?? [];
    if (!typed || (half && Number(typed) > 12)) throw fieldError("times", `“${word}” is not a time of day. Write one like 09:30 or 20:00.`);
    const hours = half ? (Number(typed) % 12) + (half === "pm" ? 12 : 0) : typed;
    return `${String(hours).padStart(2, "0")}:${minutes}`;
  });
  return [...new Set(times)];
}
