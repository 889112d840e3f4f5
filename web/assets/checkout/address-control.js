// One field of an address, which keeps its text while the country changes its label and its choices.

import { el, fill, setText } from "../lib/dom.js";

/** @typedef {{value: string, label: string}} Choice */

/** @type {Record<keyof Address, import("../lib/dom.js").Attributes>} */
const attributes = {
  name: { autocomplete: "shipping name" },
  country: { autocomplete: "shipping country" },
  line1: { autocomplete: "shipping address-line1" },
  line2: { autocomplete: "shipping address-line2" },
  district: { autocomplete: "shipping address-level3" },
  city: { autocomplete: "shipping address-level2" },
  region: { autocomplete: "shipping address-level1" },
  postcode: { autocomplete: "shipping postal-code", autocapitalize: "characters" },
  email: { autocomplete: "shipping email", inputmode: "email", autocapitalize: "none", spellcheck: "false" },
  phone: { autocomplete: "shipping tel", type: "tel" },
};

export const fieldNames = /** @type {(keyof Address)[]} */ (Object.keys(attributes));

export class Control {
  /** @type {HTMLInputElement | HTMLSelectElement} */
  input;
  /** What the country calls the field. */
  title = "";
  #attributes;
  #label;
  #suggestions;
  #fault;

  /**
   * @param {keyof Address} name
   * @param {string} id
   * @param {string} value
   */
  constructor(name, id, value) {
    this.#suggestions = el("datalist", { id: `${id}-list` });
    this.#fault = el("p", { class: "fault", id: `${id}-fault`, role: "alert" });
    this.#attributes = { ...attributes[name], id, name, oninput: () => this.mark("") };
    this.#label = el("label", { for: id });
    this.input = el("input", { ...this.#attributes, value });
    this.node = el("div", { class: "field" }, this.#label, this.input, this.#suggestions);
  }

  /**
   * The browser's own check is left off, since the server names every fault at once and lets a stored address pass.
   * @param {string} title
   * @param {string} label
   * @param {boolean} required
   */
  name(title, label, required) {
    this.title = title;
    setText(this.#label, label);
    this.input.ariaRequired = String(required);
  }

  /** @param {Choice[]} choices are offered beside free text */
  suggest(choices) {
    if (this.input instanceof HTMLSelectElement) this.#become(el("input", this.#attributes));
    fill(this.#suggestions, ...choices.map(({ value, label }) => el("option", { value }, label !== value && label)));
    if (choices.length) this.input.setAttribute("list", this.#suggestions.id);
    else this.input.removeAttribute("list");
  }

  /** @param {Choice[]} choices are all that can be picked */
  offer(choices) {
    this.#become(el("select", this.#attributes, ...choices.map(({ value, label }) => el("option", { value }, label))));
  }

  /** Empties the field if its text is one of its choices, and keeps any other. */
  dropChoice() {
    const { options } = this.input instanceof HTMLSelectElement ? this.input : this.#suggestions;
    if ([...options].some(({ value }) => value === this.input.value)) this.input.value = "";
  }

  /** @param {HTMLInputElement | HTMLSelectElement} input */
  #become(input) {
    const focused = this.input.matches(":focus");
    input.value = this.input.value;
    if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
    this.input.replaceWith(input);
    this.input = input;
    if (focused) input.focus();
  }

  /** @param {string} message empty to clear the mark */
  mark(message) {
    this.#fault.textContent = message;
    this.input.ariaInvalid = message ? "true" : null;
    if (message) {
      this.node.append(this.#fault);
      this.input.setAttribute("aria-describedby", this.#fault.id);
    } else {
      this.#fault.remove();
      this.input.removeAttribute("aria-describedby");
    }
  }
}
