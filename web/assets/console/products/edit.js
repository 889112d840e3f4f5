// One product, new or stored.

import { read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { input, textarea } from "../kit/fields.js";
import { form } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { badge, button, heading, linkButton } from "../kit/page.js";
import { goWithToast } from "../kit/toast.js";
import { words } from "./messages.js";
import { OptionFields } from "./options.js";
import { picturesPanel } from "./pictures.js";
import { giveawayBox } from "./price.js";
import { newVariant, variantFields, variantsPanel } from "./variants.js";

/** @type {[string, string]} */
const back = [common.sections.products, "/admin/products"];

/**
 * @param {HTMLElement} main
 * @param {{id?: string}} params
 */
export default async function (main, { id }) {
  if (!id) return fill(main, heading(words.newProduct, { back }), el("div", { class: "measure" }, newProductForm()));
  /** @type {Product} */
  const product = await read(`/admin/products/${id}`);
  const about = can("manager") ? detailsForm(product) : el("p", { class: "lines" }, product.description || words.edit.noDescription);
  fill(
    main,
    heading(product.title, { back, badge: product.archived && badge("archived"), actions: can("manager") ? actions(product) : [] }),
    el("div", { class: "columns" }, section(words.edit.details, about), await picturesPanel(product)),
    variantsPanel(product),
  );
}

/** @param {Product} [product] */
const detailFields = (product) => [
  input(words.edit.title, "title", { value: product?.title, required: true }),
  textarea(words.edit.description, "description", { value: product?.description }),
];

/** @param {import("../kit/form.js").Values} values */
const detailsOf = (values) => ({ title: values.text("title"), description: values.text("description") });

/** @param {Product} product */
function detailsForm(product) {
  const save = editor(product, {
    path: `/admin/products/${product.id}`,
    fieldsOf: ({ title, description }) => ({ title, description }),
    labels: { title: [words.edit.title], description: [words.edit.description] },
  });
  return form({
    fields: detailFields(product),
    action: words.edit.save,
    submit: (values) => save(detailsOf(values)).then(() => goWithToast(common.saved)),
  });
}

function newProductForm() {
  const rows = el("div", { class: "stack ruled" });
  const options = new OptionFields([]);
  /** @param {number} i */
  const prefix = (i) => `variants[${i}].`;
  const fewer = button(words.edit.removeLast, async () => resize(rows.children.length - 1), "small");
  const more = button(words.variants.add, async () => resize(rows.children.length + 1), "small");

  /** @param {number} size */
  function resize(size) {
    if (size < rows.children.length) rows.lastChild?.remove();
    else rows.append(el("fieldset", { "aria-label": words.edit.variant(String(size)) }, variantFields(prefix(size - 1), options)));
    fewer.hidden = size === 1;
    const first = rows.lastElementChild?.querySelector(`[name$="${options.names.length ? ".value" : ".name"}"]`);
    if (first instanceof HTMLElement) first.focus();
  }

  /** @type {(body: object) => Promise<Product>} */
  const create = postOnce("/admin/products");
  resize(1);
  return form({
    fields: [section(words.edit.details, ...detailFields()), section(words.variants.title, options.node, rows, el("div", { class: "row" }, more, fewer), giveawayBox())],
    action: words.edit.create,
    async submit(values) {
      const variants = [...rows.children].map((_, i) => newVariant(values, prefix(i), options, rows.children.length > 1));
      const product = await create({ ...detailsOf(values), variants });
      await goWithToast(words.edit.created, `/admin/products/${product.id}`);
    },
  });
}

/** @param {Product} product */
function actions(product) {
  const path = `/admin/products/${product.id}`;
  if (product.archived) return [button(words.edit.restore, () => sendSurely("PATCH", path, { archived: false }).then(() => goWithToast(words.edit.restored)))];
  const archive = () =>
    ask({
      title: words.edit.archiveTitle,
      message: words.edit.archiveMessage,
      action: words.edit.archiveAction,
      danger: true,
      submit: () => sendSurely("DELETE", path).then(() => goWithToast(words.edit.archived)),
    });
  return [button(words.edit.archive, archive), linkButton(words.edit.schedule, `/admin/sales/new?product=${product.id}`, "primary")];
}
