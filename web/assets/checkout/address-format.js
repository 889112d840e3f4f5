// How each country writes an address, from the server's table.

import { read } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { countryName } from "../lib/format.js";

/** @type {AddressFormat} what a form shows until it knows the country's own */
export const plainFormat = {
  country: "",
  layout: "{name}\n{line1}\n{line2}\n{district}\n{city}, {region}, {postcode}",
  fields: /** @type {const} */ (["name", "line1", "line2", "postcode", "city", "phone"]).map((name) => ({ name, label: name, required: !["line2", "phone"].includes(name) })),
};

/** @type {Map<string, Promise<AddressFormat>>} */
const formats = new Map();

/**
 * After a failure this gives the plain format. The server still checks the address, and a field that it asks for then appears.
 * @param {string} country
 */
export async function formatOf(country) {
  if (!country) return plainFormat;
  const format = formats.get(country) ?? read(`/address-formats/${country}`);
  formats.set(country, format);
  return format.catch(() => (formats.delete(country), plainFormat));
}

/**
 * An address in its country's order, as the server's Address.Lines writes it in mails, and then its country.
 * @param {Address} address
 */
export function postalLines(address) {
  const node = el("p", { class: "lines" }, write(address, plainFormat));
  formatOf(address.country).then((format) => setText(node, write(address, format)));
  return node;
}

/**
 * @param {Address} address
 * @param {AddressFormat} format
 */
function write(address, format) {
  // Beijing is a province and a city, and is written once.
  const parts = address.country === "CN" && address.city === address.region ? { ...address, city: "" } : address;
  const layout = (isInLatin(address.line1) && format.latin_layout) || format.layout;
  const unplaced = ["{district}", "{city}", "{region}", "{postcode}"].filter((part) => !layout.includes(part));
  const lines = [...layout.split("\n"), ...unplaced].map((pattern) => fillLine(pattern, parts));
  return [...lines, address.country && countryName(address.country)].filter(Boolean).join("\n");
}

/**
 * Whether a text has letters, and only Latin ones.
 * @param {string} text
 */
export const isInLatin = (text) => /\p{L}/u.test(text) && !/(?!\p{Script=Latin})\p{L}/u.test(text);

/**
 * Leaves out an empty part together with the text before it.
 * @param {string} pattern
 * @param {Record<string, string | undefined>} parts
 */
function fillLine(pattern, parts) {
  if (!pattern.includes("{")) return pattern;
  let line = "";
  for (const { 1: before, 2: name, index } of pattern.matchAll(/([^{}]*)\{(\w+)\}/g)) {
    if (parts[name]) line += (index === 0 || line ? before : "") + parts[name];
  }
  return line.trim();
}
