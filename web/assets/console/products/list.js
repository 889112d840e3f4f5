// The catalog.

import { fill } from "../../lib/dom.js";
import { can } from "../kit/context.js";
import { heading, linkButton } from "../kit/page.js";
import { finder } from "./finder.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const actions = [
    linkButton("Export", "/api/v1/admin/exports/products?format=xlsx"),
    can("manager") && linkButton("Import", "/admin/import"),
    can("manager") && linkButton("New product", "/admin/products/new", "primary"),
  ];
  fill(main, heading("Products", { actions }), await finder(({ id }) => `/admin/products/${id}`, { archive: true }));
}
