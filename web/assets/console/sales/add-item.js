// Putting one more variant in a sale that exists.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { controlOf, fieldRow, select, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { moneyInput } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { nameVariant } from "../kit/refusals.js";
import { fullName } from "../kit/sale-tabs.js";
import { currentVariants } from "../products/finder.js";
import { giveawayBox } from "../products/price.js";
import { newItem } from "./items.js";
import { words } from "./messages.js";
import { productSearch } from "./picker.js";

/**
 * @param {Sale} sale
 * @returns {Promise<boolean>} whether a variant was added
 */
export async function askToAddItem(sale) {
  /** @type {List<Product>} */
  const { data: own } = await read(`/admin/sales/${sale.id}/products`);
  const inSale = new Set(sale.items.map((item) => item.variant_id));
  const choice = select(words.addItem.variant, "variant_id", [], { hint: words.addItem.variantHint });
  const terms = el("div");
  /** @type {Variant[]} */
  let variants = [];
  const chosen = () => variants.find(({ id }) => id === controlOf(choice).value);

  /** @param {Product[]} products */
  function offer(products) {
    const open = products.filter(({ archived }) => !archived).flatMap((product) => currentVariants(product).filter(({ id }) => !inSale.has(id)).map((variant) => ({ variant, name: fullName(product, variant) })));
    for (const { variant, name } of open) nameVariant(variant.id, name);
    variants = open.map(({ variant }) => variant);
    fill(controlOf(choice), ...open.map(({ variant, name }) => el("option", { value: variant.id }, name)));
    draw();
  }

  function draw() {
    const variant = chosen();
    if (!variant) return fill(terms, el("p", { class: "muted" }, words.addItem.none));
    const { id, price, stock } = variant;
    fill(terms, fieldRow(moneyInput(words.fields.price, `price-${id}`, price), wholeInput(words.fields.units, `units-${id}`, { value: stock, hint: words.addItem.inStock(count(stock)) })));
  }

  const search = productSearch(words.addItem.find, ({ data }, typed) => offer(typed ? data : own));
  choice.addEventListener("change", draw);
  offer(own);
  const add = postOnce(`/admin/sales/${sale.id}/items`);
  return ask({
    title: words.addItem.title,
    message: words.addItem.message,
    fields: [search.node, choice, terms, giveawayBox()],
    action: words.addItem.action,
    async submit(values) {
      const variant = chosen();
      if (!variant) throw fieldError("variant_id", words.addItem.choose);
      await add(newItem(values, variant));
    },
  });
}
