// One product, new or stored.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { input, textarea } from "../kit/fields.js";
import { form } from "../kit/form.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { badge, button, heading, linkButton } from "../kit/page.js";
import { goWithToast } from "../kit/toast.js";
import { OptionFields } from "./options.js";
import { picturesPanel } from "./pictures.js";
import { giveawayBox } from "./price.js";
import { newVariant, variantFields, variantsPanel } from "./variants.js";

/** @type {[string, string]} */
const back = ["Products", "/admin/products"];

/**
 * @param {HTMLElement} main
 * @param {{id?: string}} params
 */
export default async function (main, { id }) {
  if (!id) return fill(main, heading("New product", { back }), el("div", { class: "measure" }, newProductForm()));
  /** @type {Product} */
  const product = await read(`/admin/products/${id}`);
  const about = can("manager") ? detailsForm(product) : el("p", { class: "lines" }, product.description || "No description.");
  fill(
    main,
    heading(product.title, { back, badge: product.archived && badge("archived"), actions: can("manager") ? actions(product) : [] }),
    el("div", { class: "columns" }, section("Details", about), await picturesPanel(product)),
    variantsPanel(product),
  );
}

/** @param {Product} [product] */
const detailFields = (product) => [
  input("Title", "title", { value: product?.title, required: true }),
  textarea("Description", "description", { value: product?.description }),
];

/** @param {import("../kit/form.js").Values} values */
const detailsOf = (values) => ({ title: values.text("title"), description: values.text("description") });

/** @param {Product} product */
function detailsForm(product) {
  const save = editor(product, {
    path: `/admin/products/${product.id}`,
    fieldsOf: ({ title, description }) => ({ title, description }),
    labels: { title: ["Title"], description: ["Description"] },
  });
  return form({
    fields: detailFields(product),
    action: "Save details",
    submit: (values) => save(detailsOf(values)).then(() => goWithToast("Saved.")),
  });
}

function newProductForm() {
  const rows = el("div", { class: "stack ruled" });
  const options = new OptionFields([]);
  /** @param {number} i */
  const prefix = (i) => `variants[${i}].`;
  const fewer = button("Remove the last", async () => resize(rows.children.length - 1), "small");
  const more = button("Add a variant", async () => resize(rows.children.length + 1), "small");

  /** @param {number} size */
  function resize(size) {
    if (size < rows.children.length) rows.lastChild?.remove();
    else rows.append(el("fieldset", { "aria-label": `Variant ${size}` }, variantFields(prefix(size - 1), options)));
    fewer.hidden = size === 1;
    const first = rows.lastElementChild?.querySelector(`[name$="${options.names.length ? ".value" : ".name"}"]`);
    if (first instanceof HTMLElement) first.focus();
  }

  /** @type {(body: object) => Promise<Product>} */
  const create = postOnce("/admin/products");
  resize(1);
  return form({
    fields: [section("Details", ...detailFields()), section("Variants", options.node, rows, el("div", { class: "row" }, more, fewer), giveawayBox())],
    action: "Create product",
    async submit(values) {
      const variants = [...rows.children].map((_, i) => newVariant(values, prefix(i), options, rows.children.length > 1));
      const product = await create({ ...detailsOf(values), variants });
      await goWithToast("Product created. Add its pictures next.", `/admin/products/${product.id}`);
    },
  });
}

/** @param {Product} product */
function actions(product) {
  const path = `/admin/products/${product.id}`;
  if (product.archived) return [button("Restore", () => sendSurely("PATCH", path, { archived: false }).then(() => goWithToast("Restored.")))];
  const archive = () =>
    ask({
      title: "Archive this product?",
      message: "It leaves the catalog and can be in no new sale. Its orders are kept, and you can restore it.",
      action: "Archive product",
      danger: true,
      submit: () => sendSurely("DELETE", path).then(() => goWithToast("Archived.")),
    });
  return [button("Archive", archive), linkButton("Schedule a sale", `/admin/sales/new?product=${product.id}`, "primary")];
}
