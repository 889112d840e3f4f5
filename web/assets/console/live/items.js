// A sale's stock and money, product by product and item by item.

import { el, find, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { section, Slot } from "../../ui/section.js";
import { controlOf, input } from "../kit/fields.js";
import { amount } from "../kit/money.js";
import { itemName } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";
import { words } from "./messages.js";

/** With more products than this, the breakdown can be searched. */
const fewProducts = 8;

/**
 * @param {Sale} sale
 * @param {string} id
 */
const productTitle = (sale, id) => sale.products.find((product) => product.id === id)?.title ?? "";

/** @param {Sale} sale */
const hasWaitlist = (sale) => sale.waitlist || waitlisted(sale) > 0;

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase().trim();

/** The panel is built once, so that a poll loses neither the search nor the opened list of items. */
export function breakdown() {
  const [products, items, note] = [new Slot(), new Slot(), new Slot()];
  let redraw = () => {};
  const search = input(words.items.find, "product", { type: "search", oninput: () => redraw() });
  const summary = el("summary", {}, words.items.each);
  const allItems = el("details", { class: "all-items", ontoggle: () => redraw() }, summary, items.node);
  const node = section(words.items.title, search, products.node, allItems, note.node);
  node.classList.add("breakdown");

  /**
   * @param {Live} live
   * @param {SaleReport} report
   */
  function draw(live, report) {
    redraw = () => draw(live, report);
    const { sale } = live;
    const several = sale.products.length > 1;
    const wanted = folded(controlOf(search).value);
    const found = new Set(sale.products.filter(({ title }) => folded(title).includes(wanted)).map(({ id }) => id));
    const stocks = live.products.filter(({ product_id: id }) => found.has(id));
    search.hidden = sale.products.length <= fewProducts;
    summary.hidden = !several;
    if (!several) allItems.open = true;
    setText(find(node, "h2"), several ? words.items.products : words.items.title);
    products.draw([stocks, report.products, sale.products, hasWaitlist(sale)], () => several && productTable(sale, stocks, report));
    const shown = allItems.open ? sale.items.filter(({ product_id: id }) => found.has(id)) : [];
    items.draw([shown, several, hasWaitlist(sale), sale.closed_at], () => shown.length > 0 && itemTable(sale, shown));
    const stillWait = !sale.waitlist && waitlisted(sale) > 0 && sale.state !== "ended";
    const warning = words.items.waitlistOff;
    note.draw([stillWait], () => stillWait && el("p", { class: "notice" }, warning));
  }

  return { node, draw };
}

/**
 * @param {Sale} sale
 * @param {Live["products"]} stocks
 * @param {SaleReport} report which lacks a product that was added a moment ago
 */
function productTable(sale, stocks, report) {
  if (!stocks.length) return el("p", { class: "muted" }, words.items.noMatch);
  const shares = new Map(report.products.map((share) => [share.product_id, share]));
  const rows = stocks.map((stock) => ({ ...stock, share: shares.get(stock.product_id) }));
  /** @type {import("../kit/table.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    [words.figures.product, (row) => productTitle(sale, row.product_id)],
    [words.figures.allotted, (row) => count(row.allotted), "number"],
    [words.figures.left, (row) => count(row.left), "number"],
    [words.figures.held, ({ share }) => count(share?.units.held ?? 0), "number"],
    [words.figures.sold, ({ share }) => count(share?.units.sold ?? 0), "number"],
    [words.figures.paid, ({ share }) => amount(share?.paid ?? 0), "number"],
  ];
  if (report.refunded > 0) columns.push([words.figures.refunded, ({ share }) => amount(share?.refunded ?? 0), "number"]);
  if (hasWaitlist(sale)) columns.push([words.items.waiting, (row) => count(row.waiting), "number"]);
  return table(columns, rows);
}

/**
 * @param {Sale} sale
 * @param {Item[]} items
 */
function itemTable(sale, items) {
  /** @type {import("../kit/table.js").Column<Item>[]} */
  const columns = [
    [words.figures.item, (item) => itemName(sale, item)],
    [words.items.price, (item) => amount(item.price), "number"],
    [words.figures.allotted, (item) => count(item.allotted), "number"],
    [words.items.ordered, (item) => count(item.allotted - item.stock - item.given_back), "number"],
    [words.figures.left, (item) => count(item.stock), "number"],
  ];
  if (sale.closed_at) columns.push([words.figures.givenBack, (item) => count(item.given_back), "number"]);
  if (hasWaitlist(sale)) columns.push([words.items.waiting, (item) => count(item.waiting ?? 0), "number"]);
  return table(columns, sale.products.flatMap(({ id }) => items.filter((item) => item.product_id === id)));
}
