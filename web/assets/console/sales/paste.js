// Reading a sale's items from a table that is pasted from a spreadsheet.

import { withRetries } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { textarea } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { upload } from "../kit/upload.js";

/** @typedef {{variant_id: string, price: number, stock: number}} GivenItem */

const maxFaultsShown = 10;

/** @param {(products: Product[], items: GivenItem[]) => void} use is called only for a table without faults, and may refuse it */
export function askForTable(use) {
  return ask({
    title: "Paste a table",
    message: "Copy three columns from a spreadsheet: the SKU, the sale price and the units. A header is optional.",
    fields: [textarea("Table", "table", { rows: 10, required: true, spellcheck: "false", placeholder: "TEE-RED-M, 19.99, 50" })],
    action: "Add these",
    async submit(values) {
      const text = new Blob(values.all("table"), { type: "text/csv" });
      /** @type {{products: Product[], items: GivenItem[], errors: {rows?: number[], message: string}[]}} */
      const { products, items, errors } = await withRetries(() => upload("POST", "/admin/item-previews", text));
      if (!errors.length) return use(products, items);
      const lines = errors.slice(0, maxFaultsShown).map(({ rows, message }) => (rows?.length ? `${rows.length > 1 ? "Rows" : "Row"} ${rows.join(", ")}: ${message}` : message));
      if (errors.length > lines.length) lines.push(`And ${count(errors.length - lines.length)} more.`);
      throw fieldError("table", lines.join("\n"));
    },
  });
}
