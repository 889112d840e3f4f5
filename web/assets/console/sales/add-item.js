// Putting one more variant in a sale that exists.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { controlOf, fieldRow, select, wholeInput } from "../kit/fields.js";
import { moneyInput } from "../kit/money.js";
import { postOnce } from "../kit/once.js";
import { nameVariant } from "../kit/refusals.js";
import { toast } from "../kit/toast.js";
import { currentVariants } from "../products/finder.js";
import { giveawayBox } from "../products/price.js";
import { variantName } from "../products/variants.js";
import { newItem } from "./items.js";

/**
 * @param {Sale} sale
 * @returns {Promise<boolean>} whether a variant was added
 */
export async function askToAddItem(sale) {
  const productPath = `/admin/products/${sale.product_id}`;
  const variants = currentVariants(await read(productPath)).filter(({ id }) => !sale.items.some((item) => item.variant_id === id));
  if (!variants.length) {
    toast(el("span", {}, "Every variant is in this sale. ", el("a", { class: "link", href: productPath }, "Add one to the product first")), "error");
    return false;
  }
  const choice = select("Variant", "variant_id", variants.map((variant) => [variant.id, variantName(variant)]));
  const chosen = () => variants.find(({ id }) => id === controlOf(choice).value) ?? variants[0];
  const terms = el("div");

  function draw() {
    const { id, price, stock } = chosen();
    nameVariant(id, variantName(chosen()));
    fill(terms, fieldRow(moneyInput("Sale price", `price-${id}`, price), wholeInput("Units", `units-${id}`, { value: stock, hint: `${count(stock)} in stock.` })));
  }

  choice.addEventListener("change", draw);
  draw();
  const add = postOnce(`/admin/sales/${sale.id}/items`);
  return ask({
    title: "Add a variant to this sale",
    message: "Its units come out of stock. It cannot be taken out of the sale again, though its units can.",
    fields: [choice, terms, giveawayBox()],
    action: "Add to the sale",
    submit: (values) => add(newItem(values, chosen())),
  });
}
