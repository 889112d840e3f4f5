// What a shopper can do before the start.

import { el } from "../lib/dom.js";
import { atShop, stage } from "../lib/stage.js";
import { text } from "../messages.js";
import { failure } from "../ui/notice.js";

/**
 * @param {Sale} sale
 * @param {User | null} user
 */
export function preparations(sale, user) {
  const calendar = el("a", { class: "link", href: atShop(`/api/v1/sales/${sale.id}/calendar.ics`) }, text.sale.addToCalendar);
  const address = el("details", {}, el("summary", { class: "link" }, text.sale.saveAddress));
  const load = async () => (await import("../checkout/saved-address.js")).savedAddress(sale.ship_countries);
  address.addEventListener("toggle", async () => address.append(await load().catch(failure)), { once: true });
  return el("div", { class: "links preparations" }, calendar, user && !stage.embedded && address);
}
