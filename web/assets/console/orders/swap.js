// Changing an order to another variant.

import { read, request, withRetries } from "../../lib/api.js";
import { ask } from "../kit/dialog.js";
import { select } from "../kit/fields.js";
import { toast } from "../kit/toast.js";

/** @param {FullOrder} order */
export async function swap({ id, sale_id: saleId, variant_id: current, unit_price: paid }) {
  /** @type {Sale} */
  const { items } = await read(`/admin/sales/${saleId}`);
  const own = items.find((item) => item.variant_id === current);
  const prices = [paid, own?.price];
  const others = items.filter((item) => item !== own && item.product_id === own?.product_id && prices.includes(item.price));
  if (!others.length) return toast("This sale has no other variant of this product at the same price.", "error");
  /** @type {[string, string][]} */
  const choices = others.map((item) => [item.variant_id, [item.name, item.sku].filter(Boolean).join(" · ")]);
  return ask({
    title: "Swap to another variant",
    message: "The order’s present units are released, perhaps to a shopper in line. The price stays the same, and the shopper gets a mail.",
    fields: [select("New variant", "variant_id", [["", "Choose…"], ...choices], { required: true })],
    action: "Yes, swap it",
    submit: (values) => withRetries(() => request("POST", `/admin/orders/${id}/swap`, { variant_id: values.text("variant_id") })),
  });
}
