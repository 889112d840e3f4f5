// The fields of an address. The server knows what each country needs, and its refusals show at their field.

import { ApiError } from "../lib/api.js";
import { countries } from "../lib/countries.js";
import { el } from "../lib/dom.js";
import { countryName } from "../lib/format.js";
import { explain } from "../ui/notice.js";
import { field } from "../ui/parts.js";
import { words } from "./messages.js";

/** @type {[keyof Address, import("../lib/dom.js").Attributes][]} */
const fields = [
  ["name", { autocomplete: "shipping name", required: true }],
  ["country", { autocomplete: "shipping country", required: true }],
  ["line1", { autocomplete: "shipping address-line1", required: true }],
  ["line2", { autocomplete: "shipping address-line2" }],
  ["city", { autocomplete: "shipping address-level2" }],
  ["region", { autocomplete: "shipping address-level1" }],
  ["postcode", { autocomplete: "shipping postal-code" }],
  ["email", { autocomplete: "shipping email", type: "email", required: true }],
  ["phone", { autocomplete: "shipping tel", type: "tel" }],
];

/**
 * @param {Partial<Address>} known
 * @param {string[]} shippedTo empty for anywhere
 * @param {string} [idPrefix] for a page that has other forms
 */
export function addressFields(known, shippedTo, idPrefix = "") {
  const controls = fields.map(([name, attributes]) => control(name, { ...attributes, id: idPrefix + name }, known[name] ?? "", shippedTo));
  return {
    node: el("div", { class: "address-fields" }, ...controls.map(({ node }) => node)),
    typed: () => Object.fromEntries(controls.map(({ input }) => [input.name, input.value])),
    clearFaults: () => controls.forEach(({ mark }) => mark("")),
    /**
     * Shows a refusal at its field, and returns whether it has one.
     * @param {unknown} error
     */
    showFault(error) {
      const refused = controls.find(({ input }) => error instanceof ApiError && input.name === error.problem.field);
      refused?.mark(refused.explainFault(error));
      return Boolean(refused);
    },
  };
}

/**
 * @param {keyof Address} name
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {string} value
 * @param {string[]} shippedTo
 */
function control(name, attributes, value, shippedTo) {
  const label = words.address.labels[name];
  const fault = el("p", { class: "fault", id: `${attributes.id}-fault`, role: "alert", hidden: true });
  const all = { ...attributes, name, "aria-describedby": fault.id, oninput: () => mark("") };
  const input = name === "country" ? el("select", all, ...countryOptions(shippedTo, value)) : el("input", { ...all, value });
  const node = field(label, input);
  node.append(fault);

  /** @param {unknown} error */
  function explainFault(error) {
    return input.value.trim() ? explain(error, words.address.reasons) : words.address.required(label);
  }

  /** @param {string} message empty to clear the mark */
  function mark(message) {
    fault.textContent = message;
    fault.hidden = !message;
    input.ariaInvalid = String(Boolean(message));
    if (message) input.focus();
  }

  return { input, node, explainFault, mark };
}

/**
 * @param {string[]} shippedTo
 * @param {string} chosen
 */
function countryOptions(shippedTo, chosen) {
  const options = countries(shippedTo).map(({ code, name }) => el("option", { value: code, selected: code === chosen }, name));
  // If the sale ships to one country, preselect it, unless the saved address is in another.
  if (options.length === 1 && !chosen) return options;
  return [el("option", { value: "" }, words.address.chooseCountry), ...options];
}

/** @param {Address} address */
export function addressLines({ name, line1, line2, city, region, postcode, country, email, phone }) {
  const place = [city, region, postcode].filter(Boolean).join(", ");
  return el(
    "div",
    {},
    el("p", { class: "lines" }, [name, line1, line2, place, countryName(country)].filter(Boolean).join("\n")),
    el("p", { class: "hint" }, [email, phone].filter(Boolean).join(" · ")),
  );
}
