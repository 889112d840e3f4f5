// The countries that an address can be in.

import { alphabetically, countryName } from "./format.js";

/** Codes that Intl has names for, but that no parcel is addressed to. */
const notCountries = ["CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "UN", "XA", "XB", "ZZ"];
const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {string[]} shippedTo a sale's countries, or none for anywhere
 * @returns {{code: string, name: string}[]} in order of name
 */
export function countries(shippedTo) {
  return (shippedTo.length > 0 ? shippedTo : everyCountry())
    .map((code) => ({ code, name: countryName(code) }))
    .sort((a, b) => alphabetically(a.name, b.name));
}

/** Intl lists no regions, but it names those it knows and rewrites those that are obsolete. */
function everyCountry() {
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => countryName(code) !== code && new Intl.Locale(`und-${code}`).region === code)
    .filter((code) => !notCountries.includes(code));
}
