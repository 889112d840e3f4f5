// The form of a sale: new, copied or stored.

import { read } from "../../lib/api.js";
import { startClock } from "../../lib/clock.js";
import { el, fill } from "../../lib/dom.js";
import { form } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { loadMethods } from "../kit/methods.js";
import { postOnce } from "../kit/once.js";
import { empty, heading, linkButton } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { goWithToast } from "../kit/toast.js";
import { saleEditor } from "./editor.js";
import { NewItems, storedItems } from "./items.js";
import { words } from "./messages.js";
import { methods } from "./methods.js";
import { confirmTimes } from "./past-times.js";
import { rules } from "./rules.js";
import { schedule } from "./schedule.js";
import { shipping } from "./shipping.js";
import { confirmUnpayable, isUnpayable } from "./unpayable.js";

/** @type {[string, string]} */
const back = [common.sections.sales, "/admin/sales"];

/**
 * @param {HTMLElement} main
 * @param {{id?: string}} params
 */
export default async function (main, { id }) {
  const query = new URLSearchParams(location.search);
  const modelId = id ?? query.get("copy");
  /** @type {[Sale | undefined, List<PaymentMethod>, void, void]} */
  const [model, { data: ways }] = await Promise.all([
    modelId ? read(`/admin/sales/${encodeURIComponent(modelId)}`) : undefined,
    read("/payment-methods"),
    startClock(),
    loadMethods(),
  ]);
  if (id && model) return fill(main, ...editPage(model, ways));
  fill(main, ...newPage(await firstProducts(model, query.get("product")), ways, model));
}

/**
 * @param {Sale | undefined} copied
 * @param {string | null} productId
 * @returns {Promise<Product[]>}
 */
async function firstProducts(copied, productId) {
  if (!copied) return productId ? [await read(`/admin/products/${encodeURIComponent(productId)}`)] : [];
  /** @type {List<Product>} */
  const { data } = await read(`/admin/sales/${copied.id}/products`);
  return data;
}

/**
 * @param {Product[]} products
 * @param {PaymentMethod[]} ways
 * @param {Sale} [copied]
 */
function newPage(products, ways, copied) {
  const { fields, gather } = parts(new NewItems(products, copied), ways, copied, false);
  /** @type {(body: object) => Promise<Sale>} */
  const create = postOnce("/admin/sales");
  const node = form({
    fields,
    action: words.edit.saveDraft,
    others: [el("button", { class: "button", name: "publish" }, words.edit.publish), el("button", { class: "button", name: "publish", value: "/copy" }, words.edit.publishAndRepeat)],
    async submit(values) {
      const draft = !values.checked("publish");
      const sale = await create({ draft, ...(await gather(values, !draft)) });
      await goWithToast(draft ? words.edit.draftSaved : words.published, `/admin/sales/${sale.id}${draft ? "/preview" : values.text("publish")}`);
    },
  });
  const lead = copied && common.sentences(words.edit.copied, copied.mode === "draw" && words.edit.beaconNotCopied);
  return [heading(words.newSale, { back, lead }), el("div", { class: "measure" }, node)];
}

/**
 * @param {Sale} sale
 * @param {PaymentMethod[]} ways
 */
function editPage(sale, ways) {
  const copy = linkButton(words.copySale, `/admin/sales/${sale.id}/copy`);
  if (sale.closed_at) return [saleTabs(sale), empty(words.edit.closed, copy)];
  const { fields, gather } = parts(storedItems(sale), ways, sale, true);
  const save = saleEditor(sale);
  const node = form({
    fields,
    action: words.edit.save,
    async submit(values) {
      await save(await gather(values, !sale.draft));
      await goWithToast(common.saved);
    },
  });
  return [saleTabs(sale), el("div", { class: "measure" }, node)];
}

/**
 * @param {NewItems | ReturnType<typeof storedItems>} items
 * @param {PaymentMethod[]} ways
 * @param {Sale | undefined} model
 * @param {boolean} editing
 */
function parts(items, ways, model, editing) {
  const times = schedule(model, editing);
  const terms = rules(model, editing, times.zone);
  const paying = methods(ways, model, editing, terms.holdSeconds);
  const delivery = shipping(model);
  // A change of mode sets the time to pay too.
  for (const node of [...terms.nodes, paying.node]) {
    node.addEventListener("input", paying.draw);
    node.addEventListener("change", paying.draw);
  }
  return {
    fields: [...items.nodes, times.node, ...terms.nodes, paying.node, delivery.node],
    /**
     * @param {import("../kit/form.js").Values} values
     * @param {boolean} published
     */
    async gather(values, published) {
      const typed = { ...items.read(values), ...(await times.read()), ...(await terms.read(values)), ...paying.read(values), ...delivery.read(values) };
      const stored = editing ? model : undefined;
      const span = await confirmTimes(typed, published, stored);
      const planned = { items: items.prices(values), shipping_fee: typed.shipping_fee, payment_methods: paying.offered() };
      if (published && isUnpayable(planned) && !(stored && isUnpayable(stored))) await confirmUnpayable(editing);
      return { ...typed, ...span };
    },
  };
}
