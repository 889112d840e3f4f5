// Formats times in a named time zone, whatever the zone of the device.

import { shop } from "./context.js";
import { common } from "./messages.js";

/**
 * @param {string | number} time RFC 3339, or Unix milliseconds
 * @param {string} [timeZone]
 */
export function when(time, timeZone = shop.time_zone) {
  const format = new Intl.DateTimeFormat(common.timeLocale, {
    ...{ day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
    timeZone,
    timeZoneName: "short",
  });
  // Some languages would put the zone between the day and the hour.
  const zone = format.formatToParts(new Date(time)).find(({ type }) => type === "timeZoneName")?.value;
  return `${format.format(new Date(time)).replace(` ${zone}`, "")} ${zone}`;
}

/**
 * What the zone's clocks show at an instant, such as "2027-03-28T10:00".
 * @param {string | number} time
 * @param {string} timeZone
 */
export function clockTime(time, timeZone) {
  // Swedish writes dates as ISO 8601 does.
  return new Date(time).toLocaleString("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" }).replace(" ", "T");
}

/* eslint-disable no-restricted-syntax -- These are identifiers, the same in every language. */
/**
 * Some browsers list these zones by names that the time zone database has replaced.
 * @type {Record<string, string>}
 */
const renamedCities = {
  Asmera: "Asmara", Calcutta: "Kolkata", Enderbury: "Kanton", Faeroe: "Faroe", Godthab: "Nuuk", Katmandu: "Kathmandu",
  Kiev: "Kyiv", Ponape: "Pohnpei", Rangoon: "Yangon", Saigon: "Ho_Chi_Minh", Truk: "Chuuk",
};
/* eslint-enable no-restricted-syntax */

/**
 * Every zone that the browser knows, as choices for a list.
 * @param {string} current is among them, even under a name that the browser does not list
 * @returns {[string, string][]}
 */
export function zoneChoices(current) {
  const known = Intl.supportedValuesOf("timeZone").map((zone) => zone.replace(/[^/]+$/, (city) => renamedCities[city] ?? city));
  const zones = new Set(["UTC", current, ...known]);
  return [...zones].sort().map((zone) => [zone, zone.replaceAll("_", " ")]);
}
