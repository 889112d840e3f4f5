// A sale as shoppers will see it, drawn with the shop's own parts.

import { read } from "../../lib/api.js";
import { startClock, tick } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { count, countryList, duration, list } from "../../lib/format.js";
import { Chooser } from "../../sale/chooser.js";
import { mountGallery } from "../../sale/gallery.js";
import { showPrice } from "../../sale/price.js";
import { Status } from "../../sale/status.js";
import { picture } from "../../ui/parts.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { controlOf, select } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { loadMethods, methodLabel } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { sendSurely } from "../kit/once.js";
import { button, details, linkButton } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { words } from "./messages.js";
import { hasPassed } from "./past-times.js";
import { isUnpayable, unpayableNotice } from "./unpayable.js";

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
    saleTabs(sale, ...(draft ? draftActions(sale) : [!sale.archived && linkButton(words.preview.open, `/sales/${id}`)])),
    draft && el("p", { class: "notice" }, draftNote(sale)),
    el("section", { class: "panel stack", "aria-label": words.preview.seen }, ...eachProduct(sale, products)),
    section(words.preview.rules, terms(sale, draw)),
  );
}

/** @param {Sale} sale */
function draftNote(sale) {
  if (sale.closed_at) return words.preview.draftClosed;
  if (hasPassed(sale.ends_at)) return words.preview.draftPassed;
  return words.preview.draft;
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
  const choice = select(words.preview.product, "product", sale.products.map(({ id, title }) => [id, title]));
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
  const buy = el("button", { class: "button primary large", "aria-disabled": "true" }, words.preview.noBuying);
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
  const needs = [sale.captcha && words.preview.captcha, sale.code_required && words.preview.code, sale.require_verified_email && words.preview.email];
  const fee = amount(sale.shipping_fee);
  return details([
    [words.preview.needs, list([words.preview.account, ...needs.filter((need) => need !== false)])],
    [words.preview.accountsBefore, sale.accounts_before && when(sale.accounts_before, sale.time_zone)],
    [words.fields.onePerAddress, sale.one_per_address && common.yes],
    [words.preview.rate, sale.mode === "queue" && count(sale.admit_per_second)],
    [words.fields.beacon, draw?.beacon],
    [words.preview.waitlist, sale.waitlist && common.yes],
    [words.fields.maxQuantity, sale.mode !== "draw" && count(sale.max_quantity)],
    [words.fields.maxOrders, sale.products.length > 1 && sale.mode !== "draw" && count(sale.max_orders)],
    [words.fields.hold, duration(sale.hold_seconds)],
    [words.fields.methods, sale.payment_methods.map(methodLabel).join(", ") || words.preview.noMethods],
    [words.fields.shipping, sale.ship_countries.length ? words.preview.shipsTo(fee, countryList(sale.ship_countries)) : words.preview.shipsAnywhere(fee)],
  ]);
}

/** @param {Sale} sale */
function draftActions(sale) {
  if (!can("manager")) return [];
  const path = `/admin/sales/${sale.id}`;
  const discard = () =>
    ask({
      title: words.preview.discardTitle,
      message: words.preview.discardMessage,
      action: words.preview.discardAction,
      danger: true,
      submit: () => sendSurely("DELETE", path).then(() => goWithToast(words.preview.discarded, "/admin/sales")),
    });
  if (sale.closed_at) return [button(words.preview.discard, discard), linkButton(words.copySale, `${path}/copy`, "primary")];
  if (hasPassed(sale.ends_at)) return [button(words.preview.discard, discard), linkButton(words.preview.changeTimes, `${path}/edit`, "primary")];
  if (!sale.items.some(({ allotted }) => allotted > 0)) return [button(words.preview.discard, discard), linkButton(words.preview.addStock, path, "primary")];
  const start = when(sale.starts_at, sale.time_zone);
  const opening = hasPassed(sale.starts_at) ? words.preview.opensNow : words.preview.opensLater;
  const unpayable = isUnpayable(sale);
  const publish = () =>
    ask({
      title: words.preview.publishTitle,
      message: opening(start),
      fields: [unpayable && unpayableNotice()],
      action: unpayable ? words.unpayable.publish : words.preview.publishAction,
      submit: () => sendSurely("PATCH", path, { draft: false }).then(() => goWithToast(words.published, path)),
    });
  return [button(words.preview.discard, discard), button(words.preview.publish, publish, "primary")];
}
