// Draws a sale inside the element, or says why it cannot.

import "../lib/taps.js";
import { connection, hasCode } from "../lib/api.js";
import { el, fill, find, setText } from "../lib/dom.js";
import { language, loadWords } from "../lib/language.js";
import { stage } from "../lib/stage.js";
import { text } from "../messages.js";
import { SalePage } from "../sale/page.js";
import { explain } from "../ui/notice.js";
import { replaceBrokenPictures } from "../ui/pictures.js";
import { wordValidation } from "../ui/validation.js";
import { shopper, whileShown } from "./session.js";
import { origin, refusesThisSite } from "./shop.js";

/** @returns {Promise<typeof import("../words/en/embed.js").default>} */
const ownWords = () => loadWords("embed");

/**
 * @param {string} saleId
 * @param {Promise<Sale>} sale
 * @param {Parameters<SalePage["run"]>[0]} known the shopper and their orders
 */
export async function show(saleId, sale, known) {
  const { root, body } = stage;
  const main = frame();
  const banner = el("p", { class: "banner", role: "status" });
  connection.addEventListener("offline", () => setText(banner, text.offline));
  connection.addEventListener("online", () => setText(banner, ""));
  body.lang = language;
  replaceBrokenPictures();
  wordValidation();
  try {
    const page = new SalePage(main, await sale, inMemory());
    fill(body, banner, main);
    await whileShown(() => root.replaceChildren(body));
    await page.run(known, () => fill(body, withdrawn()));
  } catch (error) {
    const problem = await trouble(saleId, error);
    if (main.isConnected) return find(main, "[data-panel]").append(problem);
    fill(body, problem);
    await whileShown(() => root.replaceChildren(body));
  }
}

/** What templates/sale.html gives the sale's own page. The first heading is the other site's. */
function frame() {
  const about = [
    el("h1", { "aria-level": 2 }),
    el("p", { class: "price", "data-price": true }),
    el("div", { class: "stack", "data-panel": true }),
    el("p", { class: "description" }),
  ];
  return el("div", { class: "sale" }, el("div", { class: "gallery", "data-gallery": true }), el("div", { class: "stack" }, ...about));
}

/** @returns {import("../sale/page.js").Router} one that leaves the page's address alone */
function inMemory() {
  let query = "";
  return {
    query: () => query,
    go(link, draw) {
      query = link.search;
      draw();
      if (stage.body.getBoundingClientRect().top < 0) stage.body.scrollIntoView();
    },
  };
}

/** An order outlives its sale, so a shopper is shown the way to theirs. */
function withdrawn() {
  const orders = shopper.identity?.session && el("a", { class: "button", href: `${origin}/orders` }, text.myOrders);
  return el("div", { class: "empty", role: "status" }, el("p", {}, text.withdrawn.title), orders);
}

/**
 * @param {string} saleId
 * @param {unknown} error
 */
async function trouble(saleId, error) {
  const words = await ownWords().catch(() => undefined);
  /** @param {...import("../lib/dom.js").Child} content */
  const box = (...content) => el("div", { class: "empty", role: "alert" }, ...content);
  const onward = el("a", { class: "button", href: stage.page }, text.order.viewSale);
  if (words && hasCode(error, "offline") && (await refusesThisSite())) return box(el("p", {}, words.notAllowed(location.origin)), onward);
  const ways = el("div", { class: "buttons" }, el("button", { class: "button primary", onclick: stage.reload }, text.tryAgain), onward);
  const refusal = await shopper.user.then(() => null, (/** @type {Error} */ cause) => cause);
  if (words && refusal === error) return box(el("strong", {}, words.noSignIn), el("p", { class: "hint", lang: "en" }, refusal?.message), ways);
  return words && hasCode(error, "not_found") ? box(el("p", {}, words.noSale(saleId))) : box(el("p", {}, explain(error)), ways);
}
