// Reading a sale's items from a table that is pasted from a spreadsheet.

import { withRetries } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { ask } from "../kit/dialog.js";
import { textarea } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { noteMessage } from "../kit/refusals.js";
import { upload } from "../kit/upload.js";
import { words } from "./messages.js";

/** @typedef {{variant_id: string, price: number, stock: number}} GivenItem */

const maxFaultsShown = 10;

/** @param {ImportNote} note */
function faultLine(note) {
  if (!note.rows?.length) return noteMessage(note);
  return (note.rows.length > 1 ? words.paste.inRows : words.paste.inRow)(note.rows.join(", "), noteMessage(note));
}

/** @param {(products: Product[], items: GivenItem[]) => void} use is called only for a table without faults, and may refuse it */
export function askForTable(use) {
  return ask({
    title: words.pasteTable,
    message: words.paste.message,
    fields: [textarea(words.paste.table, "table", { rows: 10, required: true, spellcheck: "false", placeholder: "TEE-RED-M, 19.99, 50" })],
    action: words.paste.add,
    async submit(values) {
      const text = new Blob(values.all("table"), { type: "text/csv" });
      /** @type {{products: Product[], items: GivenItem[], errors: ImportNote[]}} */
      const { products, items, errors } = await withRetries(() => upload("POST", "/admin/item-previews", text));
      if (!errors.length) return use(products, items);
      const lines = errors.slice(0, maxFaultsShown).map(faultLine);
      if (errors.length > lines.length) lines.push(words.paste.more(count(errors.length - lines.length)));
      throw fieldError("table", lines.join("\n"));
    },
  });
}
