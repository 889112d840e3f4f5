// The ways to pay that a sale offers.

import { el, setText } from "../../lib/dom.js";
import { duration, list } from "../../lib/format.js";
import { section } from "../../ui/section.js";
import { checkbox, controlOf } from "../kit/fields.js";
import { methodLabel } from "../kit/methods.js";
import { words } from "./messages.js";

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
    ...ways.map((way) => box(way.method, methodLabel(way.method), holdHint(way))),
    ...lapsed.map((name) => box(name, methodLabel(name), words.methods.lapsed)),
  ];
  const outcome = el("p", { class: "muted", "aria-live": "polite" });
  const ticked = () => boxes.map(controlOf).filter(({ checked }) => checked).map(({ value }) => value);

  function offered() {
    const chosen = ticked();
    return chosen.length ? ways.filter(({ method }) => chosen.includes(method)) : byDefault(ways, holdSeconds());
  }

  function draw() {
    const labels = list(offered().map(({ method }) => methodLabel(method)));
    const sentence = ticked().length ? words.methods.chosen : words.methods.byDefault;
    setText(outcome, labels ? sentence(labels) : words.methods.none);
  }

  const rule = words.methods.rule;
  const choices = el("fieldset", { class: "choices" }, el("legend", {}, words.methods.legend), ...boxes, el("p", { class: "hint" }, rule));
  draw();
  return {
    node: section(words.fields.methods, boxes.length > 0 && choices, outcome),
    draw,
    offered,
    /** @param {import("../kit/form.js").Values} values */
    read: (values) => ({ payment_methods: values.all("payment_methods").sort() }),
  };
}

/** @param {PaymentMethod} way */
function holdHint({ hold_seconds: seconds }) {
  return seconds ? words.methods.lengthens(duration(seconds)) : "";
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
