// Writing one of the merchant's own pages, beside a preview.

import { read, request, withRetries } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { checkbox, controlOf, input, textarea } from "../kit/fields.js";
import { form } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { postChecked, sendSurely } from "../kit/once.js";
import { button, heading, linkButton } from "../kit/page.js";
import { errorWords } from "../kit/refusals.js";
import { goWithToast } from "../kit/toast.js";
import { markSaved } from "../kit/unsaved.js";
import { words } from "./messages.js";

/** @typedef {Schemas["PageSource"]} PageSource */

const path = "/admin/shop/pages";
/** The preview waits for this long a pause in the typing. */
const pauseMs = 400;

/**
 * @param {HTMLElement} main
 * @param {{id?: string}} params the id is a slug
 */
export default async function (main, { id: slug }) {
  /** @type {PageSource | undefined} */
  const page = slug ? await read(`${path}/${slug}`) : undefined;
  const title = input(words.title, "title", { value: page?.title });
  const markdown = textarea(words.text, "markdown", { value: page?.markdown, rows: 18, hint: words.textHint });
  const terms = checkbox(words.atCheckout, "at_checkout", { checked: page?.at_checkout, hint: words.atCheckoutHint });
  const save = page ? saver(page) : publisher();
  const node = form({
    fields: [title, !page && slugField(controlOf(terms)), markdown, terms],
    action: page ? words.save : words.publish,
    others: [page && button(common.delete, () => remove(page, () => markSaved(node)), "danger")],
    async submit({ text, checked }) {
      await save({ title: text("title"), markdown: text("markdown"), at_checkout: checked("at_checkout"), ...(!page && { slug: text("slug") }) });
      await goWithToast(page ? words.saved : words.published, "/admin/pages");
    },
  });
  fill(
    main,
    heading(page?.title ?? words.add, { back: [common.sections.pages, "/admin/pages"], actions: [page && linkButton(words.view, `/pages/${slug}`)] }),
    el("div", { class: "columns" }, el("div", { class: "panel" }, node), section(words.preview, preview(controlOf(title), controlOf(markdown)))),
  );
}

/** @param {HTMLInputElement} terms follows the API's default until it has been set by hand */
function slugField(terms) {
  const field = input(words.slug, "slug", { autocapitalize: "none", spellcheck: "false", hint: words.slugHint });
  const follow = () => (terms.checked = controlOf(field).value.trim().toLowerCase() === "terms");
  field.addEventListener("input", follow);
  terms.addEventListener("change", () => field.removeEventListener("input", follow));
  return field;
}

/** @param {PageSource} page */
function saver(page) {
  return editor(page, {
    path: `${path}/${page.slug}`,
    fieldsOf: ({ title, markdown, at_checkout }) => ({ title, markdown, at_checkout }),
    labels: { title: [words.title], markdown: [words.text], at_checkout: [words.atCheckout] },
  });
}

function publisher() {
  /** @type {() => Promise<ShopSettings>} */
  const look = () => request("GET", "/shop");
  return postChecked(path, look, async (before, after, body) => {
    const isIt = (/** @type {Schemas["PageLink"]} */ { slug }) => slug === body.slug.toLowerCase();
    return before.pages.some(isIt) ? undefined : after.pages.find(isIt);
  });
}

/**
 * @param {PageSource} page
 * @param {() => void} dropInput
 */
function remove(page, dropInput) {
  async function submit() {
    await sendSurely("DELETE", `${path}/${page.slug}`);
    dropInput();
    await goWithToast(words.deleted, "/admin/pages");
  }
  return ask({ title: words.deleteTitle(page.title), message: words.deleteMessage, action: words.deletePage, danger: true, submit });
}

/**
 * @param {HTMLInputElement} title
 * @param {HTMLInputElement} source
 */
function preview(title, source) {
  const shownTitle = el("p", { class: "title" }, title.value);
  const node = el("div", { class: "prose" });
  let timer = 0;

  async function draw() {
    const markdown = source.value;
    const content = await withRetries(() => request("POST", "/admin/shop/page-previews", { markdown })).then(
      // The server has made this HTML safe.
      ({ html }) => [...new DOMParser().parseFromString(html, "text/html").body.childNodes],
      (error) => [el("p", { class: "fault" }, errorWords(error))],
    );
    if (markdown !== source.value) return;
    fill(node, shownTitle, ...content);
    // Following a link here would leave the unsaved text.
    for (const link of node.querySelectorAll("a")) link.target = "_blank";
  }

  title.addEventListener("input", () => setText(shownTitle, title.value));
  source.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(draw, pauseMs);
  });
  draw();
  return node;
}
