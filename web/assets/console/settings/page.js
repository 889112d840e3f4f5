// The shop's name, colour, time zone and logo, its seller, contact and footer, and the front page's heading and picture.

import { read, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { controlOf, input, select, textarea } from "../kit/fields.js";
import { form } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { button, heading } from "../kit/page.js";
import { zoneChoices } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { pictureTypes, upload } from "../kit/upload.js";
import { words } from "./messages.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const pictures = el("div", { class: "stack" }, section(words.logo.title, pictureForm("logo")), section(words.picture.title, pictureForm("picture")));
  const panels = el("div", { class: "columns" }, section(words.shop, shopForm()), pictures);
  fill(main, heading(common.sections.settings, { lead: words.lead(shop.currency) }), panels);
}

function shopForm() {
  const names = /** @type {const} */ (["name", "heading", "colour", "time_zone", "seller", "contact_email", "footer"]);
  const save = editor(shop, {
    path: "/admin/shop",
    reread: () => read("/shop"),
    fieldsOf: (stored) => Object.fromEntries(names.map((name) => [name, stored[name]])),
    labels: {
      name: [words.name],
      heading: [words.heading],
      colour: [words.colour],
      time_zone: [words.zone],
      seller: [words.seller],
      contact_email: [words.contact],
      footer: [words.footer],
    },
  });
  return form({
    fields: [
      input(words.name, "name", { value: shop.name }),
      input(words.heading, "heading", { value: shop.heading, hint: words.headingHint }),
      select(words.zone, "time_zone", zoneChoices(shop.time_zone), { value: shop.time_zone, hint: words.zoneHint }),
      colourField(),
      textarea(words.seller, "seller", { value: shop.seller, rows: 3, hint: words.sellerHint }),
      input(words.contact, "contact_email", { value: shop.contact_email, inputmode: "email", hint: words.contactHint }),
      textarea(words.footer, "footer", { value: shop.footer, rows: 3, hint: words.footerHint }),
    ],
    action: words.save,
    async submit({ text }) {
      await save(Object.fromEntries(names.map((name) => [name, text(name)])));
      await goWithToast(words.saved);
    },
  });
}

function colourField() {
  const field = input(words.colour, "colour", { value: shop.colour, placeholder: "#rrggbb", hint: words.colourHint });
  const typed = controlOf(field);
  const accent = getComputedStyle(document.documentElement).getPropertyValue("--accent");
  const swatch = el("input", { type: "color", "aria-label": words.pickColour, value: shop.colour || accent });
  swatch.addEventListener("input", () => (typed.value = swatch.value));
  typed.addEventListener("input", () => /^#[\da-f]{6}$/i.test(typed.value) && (swatch.value = typed.value));
  return el("div", { class: "with-swatch" }, field, swatch);
}

/** @param {"logo" | "picture"} which the field of the shop, which also ends its path */
function pictureForm(which) {
  const path = `/admin/shop/${which}`;
  const say = words[which];
  const file = input(say.file, "picture", { type: "file", accept: pictureTypes, required: true, hint: say.hint });
  const preview = el("img", { class: "logo-preview", alt: say.current });
  const submit = () => sendSurely("DELETE", path).then(() => changed("", say.removed));
  const remover = button(common.remove, () => ask({ title: say.question, action: say.remove, danger: true, submit }));

  /** @param {string} address */
  function draw(address) {
    preview.hidden = remover.hidden = !address;
    if (address) preview.src = address;
  }

  /**
   * Draws the picture here too, since the page is not loaded afresh while another form has unsaved input.
   * @param {string} address
   * @param {string} done
   */
  function changed(address, done) {
    draw(address);
    controlOf(file).value = "";
    return goWithToast(done);
  }

  draw(shop[which]);
  return form({
    fields: [preview, file],
    action: say.upload,
    others: [remover],
    async submit() {
      /** @type {ShopSettings} */
      const saved = await withRetries(() => upload("PUT", path, /** @type {FileList} */ (controlOf(file).files)[0]));
      await changed(saved[which], say.saved);
    },
  });
}
