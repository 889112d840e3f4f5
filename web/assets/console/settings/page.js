// The shop's name, colour, time zone and logo.

import { read, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { controlOf, input, select } from "../kit/fields.js";
import { form } from "../kit/form.js";
import { sendSurely } from "../kit/once.js";
import { button, heading } from "../kit/page.js";
import { zoneChoices } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { pictureTypes, upload } from "../kit/upload.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const panels = el("div", { class: "columns" }, section("Shop", shopForm()), section("Logo", logoForm()));
  fill(main, heading("Settings", { lead: `Prices are in ${shop.currency}.` }), panels);
}

function shopForm() {
  const hint = "Used for times in the console and in mail, and for new sales.";
  const save = editor(shop, {
    path: "/admin/shop",
    reread: () => read("/shop"),
    fieldsOf: ({ name, colour, time_zone }) => ({ name, colour, time_zone }),
    labels: { name: ["Shop name"], colour: ["Colour"], time_zone: ["Time zone"] },
  });
  return form({
    fields: [
      input("Shop name", "name", { value: shop.name }),
      select("Time zone", "time_zone", zoneChoices(shop.time_zone), { value: shop.time_zone, hint }),
      colourField(),
    ],
    action: "Save settings",
    async submit({ text }) {
      await save({ name: text("name"), colour: text("colour"), time_zone: text("time_zone") });
      await goWithToast("Settings saved.");
    },
  });
}

function colourField() {
  const field = input("Colour", "colour", { value: shop.colour, placeholder: "#rrggbb", hint: "Shaded as needed to stay readable. Empty for the default." });
  const typed = controlOf(field);
  const accent = getComputedStyle(document.documentElement).getPropertyValue("--accent");
  const swatch = el("input", { type: "color", "aria-label": "Pick a colour", value: shop.colour || accent });
  swatch.addEventListener("input", () => (typed.value = swatch.value));
  typed.addEventListener("input", () => /^#[\da-f]{6}$/i.test(typed.value) && (swatch.value = typed.value));
  return el("div", { class: "with-swatch" }, field, swatch);
}

function logoForm() {
  const file = input("Logo file", "picture", { type: "file", accept: pictureTypes, required: true, hint: "JPEG, PNG, WebP or GIF, up to 10 MiB." });
  const preview = el("img", { class: "logo-preview", alt: "The current logo" });
  const remover = button("Remove", () =>
    ask({
      title: "Remove the logo?",
      action: "Remove logo",
      danger: true,
      submit: () => sendSurely("DELETE", "/admin/shop/logo").then(() => changed("", "Logo removed.")),
    }),
  );

  /** @param {string} logo */
  function draw(logo) {
    preview.hidden = remover.hidden = !logo;
    if (logo) preview.src = logo;
  }

  /**
   * Draws the logo here too, since the page is not loaded afresh while the other form has unsaved input.
   * @param {string} logo
   * @param {string} done
   */
  function changed(logo, done) {
    draw(logo);
    controlOf(file).value = "";
    return goWithToast(done);
  }

  draw(shop.logo);
  return form({
    fields: [preview, file],
    action: "Upload logo",
    others: [remover],
    async submit() {
      /** @type {ShopSettings} */
      const { logo } = await withRetries(() => upload("PUT", "/admin/shop/logo", /** @type {FileList} */ (controlOf(file).files)[0]));
      await changed(logo, "Logo saved.");
    },
  });
}
