// Where a sale ships, and for how much.

import { el, fill } from "../../lib/dom.js";
import { countryName } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { controlOf, countrySelect, fieldRow } from "../kit/fields.js";
import { moneyInput } from "../kit/money.js";
import { button } from "../kit/page.js";
import { words } from "./messages.js";

/** @param {Sale} [model] the sale that is edited or copied */
export function shipping(model) {
  const chosen = new Set(model?.ship_countries);
  const list = el("div", { class: "row", "aria-live": "polite" });
  const picker = countrySelect();
  const control = controlOf(picker);

  function draw() {
    const chips = [...chosen].map((code) => {
      const chip = button(`${countryName(code)} ×`, async () => remove(code), "small");
      return Object.assign(chip, { ariaLabel: words.shipping.remove(countryName(code)) });
    });
    fill(list, el("span", { class: "muted" }, chosen.size ? words.shipping.only : words.shipping.anywhere), ...chips);
    // The form tells by its controls whether it has unsaved input.
    list.append(el("input", { type: "hidden", name: "ship_countries", value: [...chosen].join() }));
  }

  async function add() {
    if (control.value) chosen.add(control.value);
    control.value = "";
    draw();
  }

  /** @param {string} code */
  function remove(code) {
    chosen.delete(code);
    draw();
    control.focus();
  }

  /** @param {import("../kit/form.js").Values} values */
  function read(values) {
    // Include a country that is selected in the list, even if Add was not pressed.
    add();
    return { shipping_fee: values.money("shipping_fee"), ship_countries: [...chosen] };
  }

  draw();
  const adder = el("div", { class: "with-action" }, picker, button(words.shipping.add, add));
  return { node: section(words.fields.shipping, fieldRow(moneyInput(words.shipping.fee, "shipping_fee", model?.shipping_fee ?? 0), adder), list), read };
}
