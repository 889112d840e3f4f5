// One sale. The server has drawn the product; this adds the clock, the stock and buying.

import { hasCode, read } from "../lib/api.js";
import { startClock, tick } from "../lib/clock.js";
import { el, fill, find } from "../lib/dom.js";
import { currentUser } from "../lib/session.js";
import { text } from "../messages.js";
import { isLive, ordersIn } from "../order/orders.js";
import { BuyBox } from "../sale/buy-box.js";
import { mountGallery } from "../sale/gallery.js";
import { Status } from "../sale/status.js";
import { dropWords } from "../sale/steps.js";
import { watchSale } from "../sale/watch.js";
import { emptyState, pageTitle } from "../ui/parts.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  // The server answers an unknown sale with the empty shell.
  if (!main.dataset.path) return renderGone(main, id, false);
  try {
    /** @type {[Sale, void]} */
    const [sale] = await Promise.all([read(`/sales/${id}`), startClock()]);
    await mount(main, sale);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    await renderGone(main, id, true);
  }
}

/**
 * The page of a sale that is not there. An order outlives a withdrawn sale, so its shopper is led to it.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {boolean} existed whether the sale is known to have been there
 */
async function renderGone(main, id, existed) {
  /** @type {Order[]} */
  const orders = await currentUser()
    .then((user) => (user ? ordersIn(id) : []))
    .catch(() => []);
  if (!existed && orders.length === 0) return renderNotFound(main);
  const { title, body, orderStands } = text.withdrawn;
  const order = orders.find(isLive);
  main.className = "";
  if (!order) return fill(main, emptyState(pageTitle(title), body));
  const onward = el("a", { class: "button primary", href: `/orders/${order.id}` }, text.order.view);
  fill(main, el("div", { class: "empty" }, pageTitle(title), el("p", {}, orderStands), onward));
}

/**
 * @param {HTMLElement} main
 * @param {Sale} sale
 */
async function mount(main, sale) {
  const panel = find(main, "[data-panel]");
  const status = new Status();
  mountGallery(find(main, "[data-gallery]"), sale.product.pictures);
  fill(panel, status.node);
  /** @type {BuyBox | null} */
  let box = null;
  function draw() {
    status.draw(sale);
    box?.draw(sale);
  }
  tick(panel, () => (box ? box.steady(draw) : draw()));
  watchSale(
    sale,
    (latest) => (sale = latest),
    () => renderGone(main, sale.id, true),
  );

  const user = await currentUser();
  box = new BuyBox(sale, user, user ? await ordersIn(sale.id) : [], find(main, "[data-price]"));
  panel.append(box.node);
  draw();
  if (sale.mode !== "draw") return;
  await dropWords();
  panel.append((await import("../drop/facts.js")).drawFacts(sale.id));
}
