// Changing an order to another variant.

import { read, request, withRetries } from "../../lib/api.js";
import { ask } from "../kit/dialog.js";
import { select } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { toast } from "../kit/toast.js";
import { words } from "./messages.js";

/** @param {FullOrder} order */
export async function swap({ id, sale_id: saleId, variant_id: current, unit_price: paid }) {
  /** @type {Sale} */
  const { items } = await read(`/admin/sales/${saleId}`);
  const own = items.find((item) => item.variant_id === current);
  const prices = [paid, own?.price];
  const others = items.filter((item) => item !== own && item.product_id === own?.product_id && prices.includes(item.price));
  if (!others.length) return toast(words.swap.none, "error");
  /** @type {[string, string][]} */
  const choices = others.map((item) => [item.variant_id, [item.name, item.sku].filter(Boolean).join(" · ")]);
  return ask({
    title: words.swap.title,
    message: words.swap.message,
    fields: [select(words.swap.variant, "variant_id", [["", common.choose], ...choices], { required: true })],
    action: words.swap.action,
    submit: (values) => withRetries(() => request("POST", `/admin/orders/${id}/swap`, { variant_id: values.text("variant_id") })),
  });
}
