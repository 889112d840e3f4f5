// The days and times at which a sale's copies start, on the shop's clocks.

import { now } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { checkbox, fieldRow, input, radios, select, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { clockTime } from "../kit/time.js";
import { words } from "./messages.js";

/** @typedef {import("../kit/form.js").Values} Values */

const dayMs = 86_400_000;
const maxSpanDays = 731;

/** The days of the week from Monday, each with its number from Date.getUTCDay. */
const weekdays = [1, 2, 3, 4, 5, 6, 7].map((date) => {
  const day = new Date(Date.UTC(2024, 0, date));
  return { value: day.getUTCDay(), name: day.toLocaleDateString(common.timeLocale, { weekday: "short", timeZone: "UTC" }) };
});

/** @type {[seconds: string, name: string][]} */
const lengthUnits = [["86400", words.length.days], ["3600", words.length.hours], ["60", words.length.minutes]];

/** @param {number} ms of a date's midnight in UTC, where every day has 24 hours */
const dateOf = (ms) => new Date(ms).toISOString().slice(0, 10);

/** @param {string} local such as "2027-03-28T02:30" */
export const dayName = (local) => new Date(local.slice(0, 10)).toLocaleDateString(common.timeLocale, { weekday: "short", day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

/** @type {Record<string, [field: string, question: (time: string, day: string) => string, choices: [string, string, string?][]]>} */
const questions = {
  copy_time_skipped: ["if_skipped", words.timetable.skipped, [["later", words.timetable.later, words.timetable.laterHint], ["leave_out", words.timetable.leaveOut]]],
  copy_time_repeated: ["if_repeated", words.timetable.repeated, [["first", words.timetable.first], ["second", words.timetable.second]]],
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
    words.timetable.title,
    input(words.timetable.times, "times", { value: starts.slice(11), hint: words.timetable.timesHint(shop.time_zone.replaceAll("_", " ")) }),
    fieldRow(input(words.timetable.firstDay, "days", { type: "date", value: dateOf(first), max: "9000-12-31" }), input(words.timetable.lastDay, "last_day", { type: "date", value: dateOf(first + 6 * dayMs), max: "9000-12-31" })),
    el("fieldset", { class: "choices weekdays" }, el("legend", {}, words.timetable.weekdays), ...weekdays.map(({ value, name }) => checkbox(name, "weekdays", { value, checked: true }))),
    fieldRow(wholeInput(words.timetable.length, "seconds", { value: seconds / Number(unit) }), select(words.length.unit, "length_unit", lengthUnits, { value: unit })),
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
    fill(asked, ...others, radios(question(local.slice(11), dayName(local)), name, choices));
    asked.hidden = false;
  }

  return { node, askAbout };
}

/** @param {Values} values */
export function readTimetable(values) {
  const seconds = values.whole("seconds") * values.whole("length_unit");
  if (seconds < 60 || seconds > 366 * 86_400) throw fieldError("seconds", words.timetable.lengthFault);
  const answers = { if_skipped: values.text("if_skipped") || undefined, if_repeated: values.text("if_repeated") || undefined };
  return { days: readDays(values), times: readTimes(values.text("times")), time_zone: shop.time_zone, seconds, ...answers };
}

/** @param {Values} values */
function readDays(values) {
  const [first, last] = ["days", "last_day"].map((name) => {
    if (!/^[2-8]\d{3}-/.test(values.text(name))) throw fieldError(name, words.timetable.dateFault);
    return Date.parse(values.text(name));
  });
  if (last < first) throw fieldError("last_day", words.timetable.lastTooEarly);
  if (last - first > maxSpanDays * dayMs) throw fieldError("last_day", words.timetable.lastTooLate);
  const days = [];
  for (let day = first; day <= last; day += dayMs) {
    if (values.all("weekdays").includes(String(new Date(day).getUTCDay()))) days.push(dateOf(day));
  }
  if (!days.length) throw fieldError("weekdays", words.timetable.noDays);
  return days;
}

/** @param {string} text such as "9:30, 14 8pm" */
function readTimes(text) {
  const parts = text.normalize("NFKC").toLowerCase().replace(/\s+([ap]m)/g, "$1").split(/[\s,;、]+/).filter(Boolean);
  if (!parts.length) throw fieldError("times", words.timetable.noTimes);
  const times = parts.map((word) => {
    const [, typed, minutes = "00", half] = /^([01]?\d|2[0-3])(?:[:.]([0-5]\d))?([ap]m)?$/.exec(word) ?? [];
    if (!typed || (half && Number(typed) > 12)) throw fieldError("times", words.timetable.notATime(word));
    const hours = half ? (Number(typed) % 12) + (half === "pm" ? 12 : 0) : typed;
    return `${String(hours).padStart(2, "0")}:${minutes}`;
  });
  return [...new Set(times)];
}
