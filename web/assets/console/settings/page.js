// The shop's name, colour, time zone and logo, and the front page's heading and picture.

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
  const pictures = el(
    "div",
    { class: "stack" },
    section("Logo", pictureForm("logo", "Logo")),
    section("Front page picture", pictureForm("picture", "Picture", "It is shown three times as wide as it is tall, and in link previews. ")),
  );
  const panels = el("div", { class: "columns" }, section("Shop", shopForm()), pictures);
  fill(main, heading("Settings", { lead: `Prices are in ${shop.currency}.` }), panels);
}

function shopForm() {
  const hint = "Used for times in the console and in mail, and for new sales.";
  const save = editor(shop, {
    path: "/admin/shop",
    reread: () => read("/shop"),
    fieldsOf: ({ name, heading, colour, time_zone }) => ({ name, heading, colour, time_zone }),
    labels: { name: ["Shop name"], heading: ["Front page heading"], colour: ["Colour"], time_zone: ["Time zone"] },
  });
  return form({
    fields: [
      input("Shop name", "name", { value: shop.name }),
      input("Front page heading", "heading", { value: shop.heading, hint: "Empty for “Flash sales”, in each shopper’s language." }),
      select("Time zone", "time_zone", zoneChoices(shop.time_zone), { value: shop.time_zone, hint }),
      colourField(),
    ],
    action: "Save settings",
    async submit({ text }) {
      await save({ name: text("name"), heading: text("heading"), colour: text("colour"), time_zone: text("time_zone") });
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

/**
 * @param {"logo" | "picture"} which the field of the shop, which also ends its path
 * @param {string} label
 * @param {string} [advice]
 */
function pictureForm(which, label, advice = "") {
  const path = `/admin/shop/${which}`;
  const hint = `${advice}JPEG, PNG, WebP or GIF, up to 10 MiB.`;
  const file = input(`${label} file`, "picture", { type: "file", accept: pictureTypes, required: true, hint });
  const preview = el("img", { class: "logo-preview", alt: `The current ${which}` });
  const remover = button("Remove", () =>
    ask({
      title: `Remove the ${which}?`,
      action: `Remove ${which}`,
      danger: true,
      submit: () => sendSurely("DELETE", path).then(() => changed("", `${label} removed.`)),
    }),
  );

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
    action: `Upload ${which}`,
    others: [remover],
    async submit() {
      /** @type {ShopSettings} */
      const saved = await withRetries(() => upload("PUT", path, /** @type {FileList} */ (controlOf(file).files)[0]));
      await changed(saved[which], `${label} saved.`);
    },
  });
}
