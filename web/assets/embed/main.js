// The entry of one view in a <seckill-sale>. It is served as one file, with the modules of the sale's own page.

import { hasCode, read, request } from "../lib/api.js";
import { startClock } from "../lib/clock.js";
import { el } from "../lib/dom.js";
import { stage } from "../lib/stage.js";
import { ordersIn } from "../order/orders.js";
import { FetchedEvents } from "./events.js";
import { checkOut, followSignedIn } from "./hand-off.js";
import { fetchAsShopper, shopper, signIn, whileShown } from "./session.js";
import { origin, refusesThisSite } from "./shop.js";
import { styleSheet } from "./styles.js";

/**
 * @param {{root: ShadowRoot, saleId: string, page: string, identity?: import("./identity.js").Identity, signal: AbortSignal, reload(): void}} element
 */
export async function start({ root, saleId, page, identity, signal, reload }) {
  const body = el("div", { class: "page", tabindex: -1, onclick: followSignedIn });
  const language = root.host.closest("[lang]")?.getAttribute("lang")?.replace("_", "-");
  Object.assign(stage, { embedded: true, origin, page, root, body, top: body, language, signal, reload, checkOut });
  // The API does not say whether the shop can send mail, so the element promises none.
  stage.data = { mailWaits: "" };
  stage.fetch = fetchAsShopper;
  stage.events = (path) => new FetchedEvents(path);

  shopper.identity = identity;
  if (identity) shopper.user = signIn(identity).then((session) => session?.user ?? null);
  const shop = readShop();
  const sale = Promise.all([read(`/sales/${encodeURIComponent(saleId) || 0}`), shop, readMethods(), startClock()]).then(([sale]) => sale);
  const known = shopper.user.then(async (user) => ({ user, orders: user ? await ordersIn(saleId) : [] }));
  // The view reports a failure once it has loaded.
  Promise.allSettled([sale, known]);

  const colour = shop.then(({ colour }) => colour, () => "");
  // The view's modules read the stage as they load, so they come only now.
  const [sheet, { show }] = await Promise.all([styleSheet(root.host, colour), import("./view.js")]);
  await whileShown(() => {
    root.adoptedStyleSheets = [sheet];
    return show(saleId, sale, known);
  });
}

async function readShop() {
  /** @type {ShopSettings} */
  const shop = await request("GET", "/shop").catch(async (error) => {
    // Trying again would only put off the explanation.
    if (hasCode(error, "offline") && (await refusesThisSite())) throw error;
    return read("/shop");
  });
  stage.data.currencyDigits = String(shop.currency_digits);
  shopper.signInUrl = shop.sign_in_url ?? "";
  stage.signsIn = Boolean(shopper.identity && shop.sign_in_url);
  return shop;
}

async function readMethods() {
  /** @type {List<PaymentMethod>} */
  const { data } = await read("/payment-methods");
  if (data.some(({ method }) => method === "external")) stage.data.handsOff = "";
}
