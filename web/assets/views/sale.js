// One sale. The server has drawn the product; this adds the clock, the stock and buying.

import { hasCode, read } from "../lib/api.js";
import { startClock, tick } from "../lib/clock.js";
import { fill, find } from "../lib/dom.js";
import { currentUser } from "../lib/session.js";
import { findLiveOrder } from "../order/orders.js";
import { BuyBox } from "../sale/buy-box.js";
import { mountGallery } from "../sale/gallery.js";
import { Status } from "../sale/status.js";
import { dropWords } from "../sale/steps.js";
import { watchSale } from "../sale/watch.js";
import { render as renderNotFound } from "./not-found.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function render(main, id) {
  // The server answers an unknown sale with the empty shell.
  if (!main.dataset.path) return renderNotFound(main);
  try {
    /** @type {[Sale, void]} */
    const [sale] = await Promise.all([read(`/sales/${id}`), startClock()]);
    await mount(main, sale);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    renderNotFound(main);
  }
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
  tick(panel, () => status.draw(sale));
  watchSale(
    sale,
    (latest) => (sale = latest),
    () => renderNotFound(main),
  );

  const user = await currentUser();
  const order = user && (await findLiveOrder(sale.id));
  const box = new BuyBox(sale, user, order, find(main, "[data-price]"));
  panel.append(box.node);
  tick(panel, () => box.draw(sale));
  if (sale.mode !== "draw") return;
  await dropWords();
  panel.append((await import("../drop/facts.js")).drawFacts(sale.id));
}
