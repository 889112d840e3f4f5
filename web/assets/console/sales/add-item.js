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
import { productSearch } from "./picker.js";

/**
 * @param {Sale} sale
 * @returns {Promise<boolean>} whether a variant was added
 */
export async function askToAddItem(sale) {
  /** @type {List<Product>} */
  const { data: own } = await read(`/admin/sales/${sale.id}/products`);
  const inSale = new Set(sale.items.map((item) => item.variant_id));
  const choice = select("Variant", "variant_id", [], { hint: "Of this sale’s products, or of those that you search for." });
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
    if (!variant) return fill(terms, el("p", { class: "muted" }, "There is no variant here that is not in the sale. Search for another product."));
    const { id, price, stock } = variant;
    fill(terms, fieldRow(moneyInput("Sale price", `price-${id}`, price), wholeInput("Units", `units-${id}`, { value: stock, hint: `${count(stock)} in stock.` })));
  }

  const search = productSearch("Find another product", ({ data }, words) => offer(words ? data : own));
  choice.addEventListener("change", draw);
  offer(own);
  const add = postOnce(`/admin/sales/${sale.id}/items`);
  return ask({
    title: "Add a variant to this sale",
    message: "Its units come out of stock. It cannot be taken out of the sale again, though its units can.",
    fields: [search.node, choice, terms, giveawayBox()],
    action: "Add to the sale",
    async submit(values) {
      const variant = chosen();
      if (!variant) throw fieldError("variant_id", "Search for a product, and choose one of its variants.");
      await add(newItem(values, variant));
    },
  });
}
