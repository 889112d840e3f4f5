// A sale as shoppers will see it, drawn with the shop's own parts.

import { read } from "../../lib/api.js";
import { startClock, tick } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { count, countryList, duration } from "../../lib/format.js";
import { Chooser } from "../../sale/chooser.js";
import { mountGallery } from "../../sale/gallery.js";
import { showPrice } from "../../sale/price.js";
import { Status } from "../../sale/status.js";
import { picture } from "../../ui/parts.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { controlOf, select } from "../kit/fields.js";
import { loadMethods, methodLabel } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";
import { button, details, linkButton } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { hasPassed } from "./past-times.js";

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  /** @type {[Sale, List<Product>, void, unknown, void]} */
  const [sale, { data: products }] = await Promise.all([read(`/admin/sales/${id}`), read(`/admin/sales/${id}/products`), startClock(), loadShopStyles(), loadMethods()]);
  /** @type {Draw | undefined} */
  const draw = sale.mode === "draw" && !sale.draft && !sale.archived ? await read(`/sales/${id}/draw`).catch(() => undefined) : undefined;
  const draft = sale.draft && !sale.archived;
  fill(
    main,
    saleTabs(sale, ...(draft ? draftActions(sale) : [!sale.archived && linkButton("Open in the shop", `/sales/${id}`)])),
    draft && el("p", { class: "notice" }, draftNote(sale)),
    el("section", { class: "panel stack", "aria-label": "What shoppers see" }, ...eachProduct(sale, products)),
    section("Rules", terms(sale, draw)),
  );
}

/** @param {Sale} sale */
function draftNote(sale) {
  if (sale.closed_at) return "This draft has closed, and its units are back in stock. Copy it to try again.";
  if (hasPassed(sale.ends_at)) return "This draft’s end has passed. Give it a later one to publish it, or discard it to free its units.";
  return "This is a draft. Shoppers cannot see it until it is published.";
}

function loadShopStyles() {
  const href = new URL("../../shop.css", import.meta.url).href;
  return new Promise((resolve) => document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));
}

/**
 * Shows one of the sale's products at a time.
 * @param {Sale} sale
 * @param {Product[]} products
 */
function eachProduct(sale, products) {
  const choice = select("Product", "product", sale.products.map(({ id, title }) => [id, title]));
  const shown = el("div");

  function draw() {
    const { value: id } = controlOf(choice);
    const product = products.find((each) => each.id === id) ?? sale.product;
    fill(shown, storefront({ ...sale, product, items: sale.items.filter((item) => item.product_id === id) }));
  }

  choice.addEventListener("change", draw);
  draw();
  return [sale.products.length > 1 && choice, shown];
}

/** @param {Sale} sale */
function storefront(sale) {
  const { title, description, pictures } = sale.product;
  const gallery = el("div", { class: "gallery" }, picture(pictures[0]));
  const price = el("p", { class: "price" });
  const status = new Status();
  const chooser = new Chooser(sale);
  const buy = el("button", { class: "button primary large", "aria-disabled": "true" }, "Nothing is bought in a preview");
  const showPicture = mountGallery(gallery, pictures);
  function showChosen() {
    chooser.draw(sale);
    showPrice(price, chooser.items, sale.currency);
    if (chooser.picture) showPicture(chooser.picture);
  }
  chooser.node.addEventListener("change", showChosen);
  showChosen();
  tick(status.node, () => status.draw(sale));
  const buying = el("div", { class: "stack" }, el("h2", {}, title), price, status.node, chooser.node, buy, el("p", { class: "description" }, description));
  return el("div", { class: "sale" }, gallery, buying);
}

/**
 * @param {Sale} sale
 * @param {Draw} [draw] is public, so a hidden sale has none
 */
function terms(sale, draw) {
  const needs = [sale.captcha && "a captcha", sale.code_required && "an access code", sale.require_verified_email && "a confirmed email address"];
  return details([
    ["Buyers need", new Intl.ListFormat("en-GB").format(["An account", ...needs.filter((need) => need !== false)])],
    ["Accounts made before", sale.accounts_before && when(sale.accounts_before, sale.time_zone)],
    ["One shopper for each address", sale.one_per_address && "Yes"],
    ["Let in each second", sale.mode === "queue" && count(sale.admit_per_second)],
    ["Beacon", draw?.beacon],
    ["Waitlist", sale.waitlist && "Yes"],
    ["Most units in one order", sale.mode !== "draw" && count(sale.max_quantity)],
    ["Products for each shopper", sale.products.length > 1 && sale.mode !== "draw" && count(sale.max_orders)],
    ["Time to pay", duration(sale.hold_seconds)],
    ["Ways to pay", sale.payment_methods.map(methodLabel).join(", ") || "None yet"],
    ["Shipping", `${amount(sale.shipping_fee)} to ${countryList(sale.ship_countries) || "any country"}`],
  ]);
}

/** @param {Sale} sale */
function draftActions(sale) {
  if (!can("manager")) return [];
  const path = `/admin/sales/${sale.id}`;
  const discard = () =>
    ask({
      title: "Discard this draft?",
      message: "Its units go back into stock.",
      action: "Discard draft",
      danger: true,
      submit: () => sendSurely("DELETE", path).then(() => goWithToast("Draft discarded.", "/admin/sales")),
    });
  if (sale.closed_at) return [button("Discard", discard), linkButton("Copy this sale", `${path}/copy`, "primary")];
  if (hasPassed(sale.ends_at)) return [button("Discard", discard), linkButton("Change the times", `${path}/edit`, "primary")];
  if (!sale.items.some(({ allotted }) => allotted > 0)) return [button("Discard", discard), linkButton("Add stock to publish it", path, "primary")];
  const start = when(sale.starts_at, sale.time_zone);
  const opening = hasPassed(sale.starts_at) ? `it opens at once too, as its start (${start}) has passed` : `it is open from ${start}`;
  const publish = () =>
    ask({
      title: "Publish this sale?",
      message: `Shoppers see it at once, and ${opening}. It cannot become a draft again.`,
      action: "Publish sale",
      submit: () => sendSurely("PATCH", path, { draft: false }).then(() => goWithToast("Published.", path)),
    });
  return [button("Discard", discard), button("Publish", publish, "primary")];
}
