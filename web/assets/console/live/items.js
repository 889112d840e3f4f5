// A sale's stock and money, product by product and item by item.

import { el, find, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { section, Slot } from "../../ui/section.js";
import { controlOf, input } from "../kit/fields.js";
import { amount } from "../kit/money.js";
import { itemName } from "../kit/sale-tabs.js";
import { table } from "../kit/table.js";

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
  const search = input("Find a product", "product", { type: "search", oninput: () => redraw() });
  const summary = el("summary", {}, "Each item");
  const allItems = el("details", { class: "all-items", ontoggle: () => redraw() }, summary, items.node);
  const node = section("Items", search, products.node, allItems, note.node);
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
    setText(find(node, "h2"), several ? "Products" : "Items");
    products.draw([stocks, report.products, sale.products, hasWaitlist(sale)], () => several && productTable(sale, stocks, report));
    const shown = allItems.open ? sale.items.filter(({ product_id: id }) => found.has(id)) : [];
    items.draw([shown, several, hasWaitlist(sale), sale.closed_at], () => shown.length > 0 && itemTable(sale, shown));
    const stillWait = !sale.waitlist && waitlisted(sale) > 0 && sale.state !== "ended";
    const words = "The waitlist is off, so nobody can join it. Those who already wait still get the next units.";
    note.draw([stillWait], () => stillWait && el("p", { class: "notice" }, words));
  }

  return { node, draw };
}

/**
 * @param {Sale} sale
 * @param {Live["products"]} stocks
 * @param {SaleReport} report which lacks a product that was added a moment ago
 */
function productTable(sale, stocks, report) {
  if (!stocks.length) return el("p", { class: "muted" }, "No product of this sale has that in its title.");
  const shares = new Map(report.products.map((share) => [share.product_id, share]));
  const rows = stocks.map((stock) => ({ ...stock, share: shares.get(stock.product_id) }));
  /** @type {import("../kit/table.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    ["Product", (row) => productTitle(sale, row.product_id)],
    ["Allotted", (row) => count(row.allotted), "number"],
    ["Left", (row) => count(row.left), "number"],
    ["Held", ({ share }) => count(share?.units.held ?? 0), "number"],
    ["Sold", ({ share }) => count(share?.units.sold ?? 0), "number"],
    ["Paid", ({ share }) => amount(share?.paid ?? 0), "number"],
  ];
  if (report.refunded > 0) columns.push(["Refunded", ({ share }) => amount(share?.refunded ?? 0), "number"]);
  if (hasWaitlist(sale)) columns.push(["On the waitlist", (row) => count(row.waiting), "number"]);
  return table(columns, rows);
}

/**
 * @param {Sale} sale
 * @param {Item[]} items
 */
function itemTable(sale, items) {
  /** @type {import("../kit/table.js").Column<Item>[]} */
  const columns = [
    ["Item", (item) => itemName(sale, item)],
    ["Price", (item) => amount(item.price), "number"],
    ["Allotted", (item) => count(item.allotted), "number"],
    ["Ordered", (item) => count(item.allotted - item.stock - item.given_back), "number"],
    ["Left", (item) => count(item.stock), "number"],
  ];
  if (sale.closed_at) columns.push(["Given back", (item) => count(item.given_back), "number"]);
  if (hasWaitlist(sale)) columns.push(["On the waitlist", (item) => count(item.waiting ?? 0), "number"]);
  return table(columns, sale.products.flatMap(({ id }) => items.filter((item) => item.product_id === id)));
}
