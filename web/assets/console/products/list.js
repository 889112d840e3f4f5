// The catalog.

import { fill } from "../../lib/dom.js";
import { can } from "../kit/context.js";
import { common } from "../kit/messages.js";
import { heading, linkButton } from "../kit/page.js";
import { finder } from "./finder.js";
import { words } from "./messages.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const actions = [
    linkButton(words.list.exportAll, "/api/v1/admin/exports/products?format=xlsx"),
    can("manager") && linkButton(words.list.importFile, "/admin/import"),
    can("manager") && linkButton(words.newProduct, "/admin/products/new", "primary"),
  ];
  fill(main, heading(common.sections.products, { actions }), await finder(({ id }) => `/admin/products/${id}`, { archive: true }));
}
