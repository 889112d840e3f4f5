// Numbers, money and times, in the shopper's conventions.

import { inConsole, language, nearestLanguage, partsOf } from "./language.js";
import { stage } from "./stage.js";

/** @param {string} tag */
const languageAndScript = (tag) => String(partsOf(tag).slice(0, 2));

/** The locale of names and units inside sentences: the browser's own, such as en-GB, if it matches the page's language. */
const locale = navigator.languages.find((tag) => languageAndScript(tag) === languageAndScript(language)) ?? language;

/** The locale of prices and dates. A shopper whose language the shop lacks still gets their own formats. */
const numberLocale = inConsole || nearestLanguage(navigator.language) ? locale : navigator.language;

const counts = new Intl.NumberFormat(numberLocale);
/** @type {Record<string, Intl.NumberFormat>} by currency. Making one takes far longer than using it. */
const amounts = {};
const percents = new Intl.NumberFormat(numberLocale, { style: "percent" });
const dates = new Intl.DateTimeFormat(numberLocale, { dateStyle: "medium", timeStyle: "short" });
const regions = new Intl.DisplayNames(locale, { type: "region" });

export const alphabetically = new Intl.Collator(locale).compare;

/** @param {string} code of ISO 3166-1, which is returned if it has no name */
export const countryName = (code) => regions.of(code) ?? code;

/** @param {string[]} names */
export const list = (names) => new Intl.ListFormat(locale).format(names);

/** @param {string[]} codes */
export const countryList = (codes) => list(codes.map(countryName).sort(alphabetically));

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function money(minorUnits, currency) {
  // The decimal places come from the shop, since Intl disagrees with ISO 4217 about some currencies.
  const currencyDigits = Number(stage.data.currencyDigits);
  const digits = { minimumFractionDigits: currencyDigits, maximumFractionDigits: currencyDigits };
  amounts[currency] ??= new Intl.NumberFormat(numberLocale, { style: "currency", currency, ...digits });
  return amounts[currency].format(minorUnits / 10 ** currencyDigits);
}

/** @param {number} value */
export const count = (value) => counts.format(value);

/** @param {number} hundredths */
export const percent = (hundredths) => percents.format(hundredths / 100);

/** @param {string | number} time RFC 3339, or Unix milliseconds */
export const dateTime = (time) => dates.format(new Date(time));

/** @param {string} time RFC 3339 */
export const timeOfDay = (time) => new Date(time).toLocaleTimeString(numberLocale, { timeStyle: "short" });

/**
 * A day by the device's calendar: "Today", "Tomorrow" or "Fri, Jan 8".
 * @param {string} time RFC 3339
 * @param {number} now Unix milliseconds
 */
export function dayName(time, now) {
  const days = Math.round((new Date(time).setHours(12, 0, 0, 0) - new Date(now).setHours(12, 0, 0, 0)) / 86_400_000);
  if (days > 1) return new Date(time).toLocaleDateString(locale, { weekday: "short", month: "short", day: "numeric" });
  return new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(days, "day").replace(/^./, (first) => first.toUpperCase());
}

/** The name of the device's time zone, the same in summer as in winter. */
export function zoneName() {
  const parts = new Intl.DateTimeFormat(locale, { timeZoneName: "longGeneric" }).formatToParts();
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? "";
}

/** @param {number} value */
export const twoDigits = (value) => String(value).padStart(2, "0");

/**
 * Splits a time left into its units, rounding up so that zero means "now".
 * @param {number} ms
 */
export function timeParts(ms) {
  const all = Math.max(0, Math.ceil(ms / 1000));
  return {
    days: Math.floor(all / 86_400),
    hours: Math.floor(all / 3600) % 24,
    minutes: Math.floor(all / 60) % 60,
    seconds: all % 60,
  };
}

/**
 * A time left as a timer shows it: "04:59", "1:04:59", or in words from two days up.
 * @param {number} ms
 */
export function timer(ms) {
  const { days, hours, minutes, seconds } = timeParts(ms);
  if (days >= 2) return hours ? `${inUnit(days, "day")} ${inUnit(hours, "hour")}` : inUnit(days, "day");
  const allHours = days * 24 + hours;
  return `${allHours ? `${allHours}:` : ""}${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

/**
 * A length of time in the largest unit that says it exactly: "15 minutes", "90 seconds".
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds % 3600 === 0) return inUnit(seconds / 3600, "hour");
  if (seconds % 60 === 0) return inUnit(seconds / 60, "minute");
  return inUnit(seconds, "second");
}

/**
 * A wait, rounded up to whole seconds or, past one minute, to whole minutes.
 * @param {number} ms
 */
export function waitingTime(ms) {
  const seconds = Math.max(1, Math.ceil(ms / 1000));
  return duration(seconds > 60 ? Math.ceil(seconds / 60) * 60 : seconds);
}

/**
 * @param {number} value
 * @param {string} unit
 */
function inUnit(value, unit) {
  return new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }).format(value);
}
