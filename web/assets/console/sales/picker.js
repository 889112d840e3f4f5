// Choosing a sale's products by search and checkbox.

import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { currentVariants } from "../products/finder.js";
import { checkbox, controlOf, input } from "../kit/fields.js";
import { button } from "../kit/page.js";
import { readPage } from "../kit/table.js";
import { attempt } from "../kit/toast.js";
import { words } from "./messages.js";

/** The most products in a sale, and so in one page of matches. */
export const maxProducts = 200;

/** Long enough that a word is typed before it is looked for. */
const typingPauseMs = 250;

/**
 * A search box inside a form. It is none of the form's values, and Enter in it submits nothing.
 * @param {string} label
 * @param {(found: List<Product>, typed: string) => void} onFound
 */
export function productSearch(label, onFound) {
  const node = input(label, "", { type: "search", placeholder: words.picker.placeholder });
  const control = controlOf(node);
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    const typed = control.value.trim();
    /** @type {List<Product>} */
    const found = await readPage(`/admin/products?${new URLSearchParams({ q: typed, limit: String(maxProducts) })}`, null);
    const data = found.data.filter((product) => currentVariants(product).length);
    if (typed === control.value.trim()) onFound({ ...found, data }, typed);
    return data;
  }

  control.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(attempt, typingPauseMs, search);
  });
  control.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return { node, search };
}

/**
 * @param {{has(id: string): boolean, add(products: Product[]): void, remove(id: string): void}} chosen
 * @param {...HTMLElement} buttons other ways to choose
 */
export function picker(chosen, ...buttons) {
  const list = el("div", { class: "scroller product-choices", role: "group", "aria-label": words.picker.list });
  const status = el("span", { class: "hint", role: "status" });
  const { node, search } = productSearch(words.picker.find, ({ data, next }) => {
    fill(list, ...data.map(choice));
    setText(status, next ? words.picker.newest(count(data.length)) : words.picker.found(count(data.length)));
  });

  /** @param {Product} product */
  function choice(product) {
    const variants = currentVariants(product);
    const stock = count(variants.reduce((sum, { stock }) => sum + stock, 0));
    const hint = variants.length > 1 ? words.picker.variants(count(variants.length), stock) : words.picker.inStock(stock);
    const box = checkbox(product.title, "", { value: product.id, checked: chosen.has(product.id), hint });
    box.addEventListener("change", () => (controlOf(box).checked ? chosen.add([product]) : chosen.remove(product.id)));
    return box;
  }

  function draw() {
    for (const box of list.querySelectorAll("input")) box.checked = chosen.has(box.value);
  }

  // It searches first, since the list may not yet show the words that were just typed.
  const all = button(words.picker.all, async () => chosen.add(await search()), "small");
  attempt(search);
  return { nodes: [node, list, el("div", { class: "row" }, all, ...buttons, status)], draw };
}
