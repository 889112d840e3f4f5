// A table of products under a search box.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { can } from "../kit/context.js";
import { checkbox, controlOf, input } from "../kit/fields.js";
import { amount } from "../kit/money.js";
import { badge, empty, linkButton, pictured } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { attempt } from "../kit/toast.js";
import { words } from "./messages.js";

/** Long enough that a word is typed before it is looked for. */
const typingPauseMs = 250;

/** @param {Product} product */
export const currentVariants = (product) => product.variants.filter((variant) => !variant.archived);

/**
 * @param {(product: Product) => string} hrefOf where a product's title leads
 * @param {{archive: boolean}} options whether archived products can be asked for
 */
export async function finder(hrefOf, { archive }) {
  const search = input(words.list.search, "q", { type: "search" });
  const archived = checkbox(words.list.showArchived, "archived");
  /** @type {PagedTable<Product>} */
  const products = new PagedTable(
    [
      [words.list.product, (product) => pictured(product.pictures[0], el("a", { href: hrefOf(product) }, product.title), product.archived && badge("archived"))],
      [words.variants.title, (product) => count(currentVariants(product).length), "number"],
      [words.variants.inStock, (product) => count(currentVariants(product).reduce((sum, { stock }) => sum + stock, 0)), "number"],
      [words.variants.price, priceRange, "number"],
    ],
    empty(words.list.none, can("manager") && linkButton(words.list.add, "/admin/products/new")),
  );

  function load() {
    const query = new URLSearchParams({ q: controlOf(search).value.trim(), archived: String(controlOf(archived).checked) });
    return products.load(`/admin/products?${query}`);
  }

  let timer = 0;
  function oninput() {
    clearTimeout(timer);
    timer = setTimeout(attempt, typingPauseMs, load);
  }

  await load();
  return el("div", { class: "stack" }, el("div", { class: "finder", role: "search", oninput }, search, archive && archived), products.node);
}

/** @param {Product} product */
function priceRange(product) {
  const prices = currentVariants(product).map(({ price }) => price);
  if (!prices.length) return "";
  return [...new Set([Math.min(...prices), Math.max(...prices)])].map(amount).join(" – ");
}
