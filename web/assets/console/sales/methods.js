// The ways to pay that a sale offers.

import { el, setText } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { checkbox, controlOf } from "../kit/fields.js";
import { inWords } from "../kit/page.js";

/**
 * @param {PaymentMethod[]} ways those that the shop offers
 * @param {Sale | undefined} model the sale that is edited or copied
 * @param {boolean} editing
 * @param {() => number} holdSeconds the time to pay, as it stands in the form
 */
export function methods(ways, model, editing, holdSeconds) {
  const chosen = model?.chosen_payment_methods ?? [];
  /**
   * @param {string} value
   * @param {string} label
   * @param {string} hint
   */
  const box = (value, label, hint) => checkbox(label, "payment_methods", { value, checked: chosen.includes(value), hint });
  // A stored sale keeps a method that the shop does not have now. A new one cannot name it.
  const lapsed = editing ? chosen.filter((name) => !ways.some(({ method }) => method === name)) : [];
  const boxes = [
    ...ways.map((way) => box(way.method, way.label, holdHint(way))),
    ...lapsed.map((name) => box(name, inWords(name), "Not set up, so shoppers are not offered it.")),
  ];
  const outcome = el("p", { class: "muted", "aria-live": "polite" });

  function draw() {
    const ticked = boxes.map(controlOf).filter(({ checked }) => checked);
    const offered = ticked.length ? ways.filter((way) => ticked.some(({ value }) => value === way.method)) : byDefault(ways, holdSeconds());
    const labels = new Intl.ListFormat("en-GB").format(offered.map(({ label }) => label));
    const lead = ticked.length ? "Shoppers get" : "By default, with this time to pay, shoppers get";
    setText(outcome, labels ? `${lead}: ${labels}.` : "Shoppers get no way to pay until one is set up. You can still mark their orders paid.");
  }

  const rule = "The default leaves out a way that would lengthen the hold, unless the shop has no other.";
  const choices = el("fieldset", { class: "choices" }, el("legend", {}, "Offer (tick none for the default)"), ...boxes, el("p", { class: "hint" }, rule));
  draw();
  return {
    node: section("Ways to pay", boxes.length > 0 && choices, outcome),
    draw,
    /** @param {import("../kit/form.js").Values} values */
    read: (values) => ({ payment_methods: values.all("payment_methods").sort() }),
  };
}

/** @param {PaymentMethod} way */
function holdHint({ hold_seconds: seconds }) {
  return seconds ? `Lengthens a shorter hold to ${duration(seconds)}, so one press can keep a unit from others for that long.` : "";
}

/**
 * The methods that a sale offers by default. This must agree with the server's Shop.MethodsFor.
 * @param {PaymentMethod[]} ways
 * @param {number} holdSeconds
 */
function byDefault(ways, holdSeconds) {
  const fitting = ways.filter((way) => way.hold_seconds <= holdSeconds);
  return fitting.length ? fitting : ways;
}
