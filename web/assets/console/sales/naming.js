// What a sale is called, which product heads it, and how many of its products a shopper may buy.

import { el, fill } from "../../lib/dom.js";
import { controlOf, fieldRow, input, select, wholeInput } from "../kit/fields.js";
import { words } from "./messages.js";

/** @param {Sale} [model] the sale that is edited or copied */
export function naming(model) {
  const title = input(words.fields.title, "title", { value: model?.title, hint: words.naming.titleHint });
  const lead = select(words.fields.lead, "product_id", [], { hint: words.naming.leadHint });
  const most = wholeInput(words.fields.maxOrders, "max_orders", {
    value: model?.max_orders ?? 1,
    hint: words.naming.maxOrdersHint,
  });
  const several = fieldRow(lead, most);

  /** @param {{id: string, title: string}[]} products */
  function draw(products) {
    const chosen = controlOf(lead).value || model?.product_id;
    fill(controlOf(lead), ...products.map(({ id, title }) => el("option", { value: id, selected: id === chosen }, title)));
    several.hidden = products.length < 2;
  }

  /** @param {import("../kit/form.js").Values} values */
  const read = (values) => ({ title: values.text("title"), product_id: values.text("product_id"), max_orders: values.whole("max_orders") });

  return { nodes: [title, several], draw, read };
}
