// A sale as shoppers will see it, drawn with the shop's own parts.

import { read, request } from "../../lib/api.js";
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
import { loadMethods, methodLabel } from "../kit/methods.js";
import { amount } from "../kit/money.js";
import { button, details, linkButton } from "../kit/page.js";
import { saleTabs, displayState } from "../kit/sale-tabs.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  /** @type {[Sale, void, unknown, void]} */
  const [sale] = await Promise.all([read(`/admin/sales/${id}`), startClock(), loadShopStyles(), loadMethods()]);
  const draft = displayState(sale) === "draft";
  fill(
    main,
    saleTabs(sale, ...(draft ? draftActions(sale) : [!sale.archived && linkButton("Open in the shop", `/sales/${id}`)])),
    draft && el("p", { class: "notice" }, "This is a draft. Shoppers cannot see it until it is published."),
    el("section", { class: "panel", "aria-label": "What shoppers see" }, storefront(sale)),
    section("Rules", terms(sale)),
  );
}

function loadShopStyles() {
  const href = new URL("../../shop.css", import.meta.url).href;
  return new Promise((resolve) => document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));
}

/** @param {Sale} sale */
function storefront(sale) {
  const { title, description, pictures } = sale.product;
  const gallery = el("div", { class: "gallery" }, picture(pictures[0]));
  const price = el("p", { class: "price" });
  const status = new Status();
  const chooser = new Chooser(sale);
  const buy = el("button", { class: "button primary large", "aria-disabled": "true" }, "Nothing is bought in a preview");
  mountGallery(gallery, pictures);
  showPrice(price, sale.items, sale.currency);
  chooser.draw(sale);
  tick(status.node, () => status.draw(sale));
  const buying = el("div", { class: "stack" }, el("h2", {}, title), price, status.node, chooser.node, buy, el("p", { class: "description" }, description));
  return el("div", { class: "sale" }, gallery, buying);
}

/** @param {Sale} sale */
function terms(sale) {
  const needs = [sale.captcha && "a captcha", sale.code_required && "an access code", sale.require_verified_email && "a confirmed email address"];
  return details([
    ["Buyers need", new Intl.ListFormat("en-GB").format(["An account", ...needs.filter((need) => need !== false)])],
    ["Accounts made before", sale.accounts_before && when(sale.accounts_before, sale.time_zone)],
    ["Let in each second", sale.mode === "queue" && count(sale.admit_per_second)],
    ["Waitlist", sale.waitlist && "Yes"],
    ["Most units in one order", count(sale.max_quantity)],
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
      submit: () => request("DELETE", path).then(() => goWithToast("Draft discarded.", "/admin/sales")),
    });
  const publish = () =>
    ask({
      title: "Publish this sale?",
      message: `Shoppers see it at once, and it is open from ${when(sale.starts_at, sale.time_zone)}. It cannot become a draft again.`,
      action: "Publish sale",
      submit: () => request("PATCH", path, { draft: false }).then(() => goWithToast("Published.", path)),
    });
  return [button("Discard", discard), button("Publish", publish, "primary")];
}
