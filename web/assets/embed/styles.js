// The shop's own style sheets, fitted to a box on another site's page.

import { origin } from "./shop.js";

const pixelsPerRem = 16;

/** @param {string} address */
async function load(address) {
  const response = await fetch(new URL(address, import.meta.url), { credentials: "omit" });
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.text();
}

/**
 * @param {Element} host whose color-scheme says whether the page is light, dark or either
 * @param {Promise<string>} colour the merchant's, or empty
 */
export async function styleSheet(host, colour) {
  const theme = colour.then((hex) => hex && load(`${origin}/theme/${hex.slice(1)}.css`));
  const sheets = await Promise.all([load("../base.css"), load("../shop.css"), theme, load("embed.css")]);
  const schemes = getComputedStyle(host).colorScheme.split(" ").filter((word) => ["light", "dark"].includes(word));
  const whenDark = schemes.includes("dark") ? (schemes.includes("light") ? "$&" : "all") : "not all";
  const fitted = sheets
    .join("")
    .replace(/:root|\bbody\b/g, ".page")
    // A rem follows the other site's root, and the room that counts is the element's, not the window's.
    .replace(/([\d.]+)rem\b/g, (_, rems) => `${rems * pixelsPerRem}px`)
    .replace(/@media ?(?=\((min|max)-width)/g, "@container ")
    .replace(/(\d)vw\b/g, "$1cqi")
    .replace(/\(prefers-color-scheme: ?dark\)/g, ` ${whenDark}`)
    .replace(/url\("?icon\.svg"?\)/g, `url("${new URL("../icon.svg", import.meta.url)}")`);
  const sheet = new CSSStyleSheet();
  // The first rule stops all that would be inherited from the page.
  sheet.replaceSync(`.page{all:initial;direction:ltr}${fitted}.page{color-scheme:${schemes.join(" ") || "light"}}`);
  return sheet;
}
