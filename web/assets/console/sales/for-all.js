// One discount, or one number of units, for every variant of a sale.

import { controlOf, input, wholeInput } from "../kit/fields.js";
import { typedMoney } from "../kit/money.js";
import { words } from "./messages.js";

/**
 * A field that calls back once its text is valid or empty. Other text stops the form.
 * @param {HTMLElement} node
 * @param {(text: string) => number | undefined} parse
 * @param {string} fault
 * @param {() => void} onValue
 */
function forAll(node, parse, fault, onValue) {
  const control = controlOf(node);
  const value = () => parse(control.value.normalize("NFKC").trim());
  control.addEventListener("input", () => {
    control.setCustomValidity(control.value.trim() && value() === undefined ? fault : "");
    if (control.validity.valid) onValue();
  });
  control.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return { node, value };
}

/**
 * Reads "30", "12.5" or "12,5 %" as hundredths of a percent.
 * @param {string} text
 */
function parseDiscount(text) {
  const [, whole, fraction = ""] = /^(\d{1,3})(?:[.,](\d{1,2}))? ?%?$/.exec(text) ?? [];
  const hundredths = Number(whole + fraction.padEnd(2, "0"));
  return hundredths <= 10_000 ? hundredths : undefined;
}

/** @param {() => void} onValue */
export function discountField(onValue) {
  const field = input(words.forAll.discount, "discount", { inputmode: "decimal", hint: words.forAll.discountHint });
  const { node, value } = forAll(field, parseDiscount, words.forAll.discountFault, onValue);

  /**
   * The discounted price as it would be typed, rounded to the nearest minor unit, or undefined without a discount.
   * @param {number} listPrice
   */
  function priceFor(listPrice) {
    const off = value();
    return off === undefined ? undefined : typedMoney(Number((BigInt(listPrice) * BigInt(10_000 - off) + 5000n) / 10_000n));
  }

  return { node, priceFor };
}

/** @param {() => void} onValue */
export function unitsField(onValue) {
  const field = wholeInput(words.forAll.units, "all_units", { hint: words.forAll.unitsHint });
  const { node, value } = forAll(field, (text) => (/^\d{1,10}$/.test(text) ? Number(text) : undefined), words.forAll.unitsFault, onValue);

  /** @param {number} stock */
  function unitsFor(stock) {
    const units = value();
    return units === undefined ? undefined : String(Math.min(units, stock) || "");
  }

  return { node, unitsFor };
}
