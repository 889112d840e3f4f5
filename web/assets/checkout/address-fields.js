// The fields of an address, which follow its country. The server checks them, and each refusal shows at its field.

import { ApiError } from "../lib/api.js";
import { countries } from "../lib/countries.js";
import { el } from "../lib/dom.js";
import { loadWords } from "../lib/language.js";
import { explain } from "../ui/notice.js";
import { Control, fieldNames } from "./address-control.js";
import { formatOf, isInLatin, plainFormat, postalLines } from "./address-format.js";

/** @type {typeof import("../words/en/address.js").default} */
const words = await loadWords("address");

/**
 * @param {Partial<Address>} known
 * @param {string[]} shippedTo empty for anywhere
 * @param {string} [idPrefix] for a page that has other forms
 */
export function addressFields(known, shippedTo, idPrefix = "") {
  const controls = /** @type {Record<keyof Address, Control>} */ (Object.fromEntries(fieldNames.map((name) => [name, new Control(name, idPrefix + name, known[name] ?? "")])));
  const { country, region, city, district, postcode } = controls;
  const node = el("div", { class: "address-fields" });
  let format = plainFormat;
  /** The fields that show although the country has none such: those that hold text, and those that the server has asked for. */
  let extra = fieldNames.filter((name) => known[name]);

  function arrange() {
    const own = [{ name: "country", label: "country", required: true }, ...format.fields];
    const others = extra.filter((name) => name !== "email" && !own.some((field) => field.name === name));
    const fields = [...own, ...others.map((name) => ({ name, label: name, required: format === plainFormat })), { name: "email", label: "email", required: true }];
    const shown = fields.map(({ name, label, required }) => {
      const control = controls[/** @type {keyof Address} */ (name)];
      const title = words.labels[label] ?? words.labels[name] ?? name;
      control.name(title, required ? title : words.optional(title), required);
      return control.node;
    });
    reorder(node, shown);
  }

  async function followCountry() {
    const code = country.input.value;
    const latest = await formatOf(code);
    if (code !== country.input.value) return;
    format = latest;
    offerRegions(region, format);
    suggestPlaces();
    postcode.input.inputMode = /^\d+$/.test(format.postcode_example ?? "") && !/[A-Z]/.test(format.postcode_pattern ?? "") ? "numeric" : "text";
    extra = fieldNames.filter((name) => controls[name].input.value || controls[name].input.ariaInvalid === "true");
    arrange();
  }

  const citiesOfRegion = () => format.regions?.find(({ value }) => value === region.input.value)?.cities ?? [];

  function suggestPlaces() {
    const cities = citiesOfRegion();
    const choices = (/** @type {string[]} */ names) => names.map((value) => ({ value, label: value }));
    city.suggest(choices(cities.map(({ name }) => name)));
    district.suggest(choices(cities.find(({ name }) => name === city.input.value)?.districts ?? []));
  }

  // This runs before the form's own listener, which keeps a draft.
  node.addEventListener("input", ({ target }) => {
    // A place from one country's or one region's list means nothing in another.
    const places = [country, region, city, district];
    const changed = places.findIndex(({ input }) => input === target);
    if (changed < 0) return;
    if (target !== city.input) for (const place of places.slice(changed + 1)) place.dropChoice();
    if (target === country.input) {
      for (const control of Object.values(controls)) control.mark("");
      followCountry();
      return;
    }
    const cities = citiesOfRegion();
    if (target === region.input && cities.length === 1 && !city.input.value) {
      city.input.value = cities[0].name;
      city.mark("");
    }
    suggestPlaces();
  });

  country.offer(countryChoices(shippedTo, known.country));
  arrange();
  return {
    node,
    /** Settles once the fields are those of the first country. */
    ready: followCountry(),
    typed: () => Object.fromEntries(fieldNames.map((name) => [name, controls[name].input.value])),
    clearFaults: () => Object.values(controls).forEach((control) => control.mark("")),
    /**
     * Shows each fault of a refusal at its field, and returns whether it has any such.
     * @param {unknown} error
     */
    showFault(error) {
      if (!(error instanceof ApiError)) return false;
      const faults = error.problem.faults ?? [error.problem];
      const refused = fieldNames.filter((name) => faults.some(({ field }) => field === name));
      extra = [...new Set([...extra, ...refused])];
      arrange();
      for (const name of refused) {
        const control = controls[name];
        const fault = new ApiError(error.status, { code: error.problem.code, ...faults.find(({ field }) => field === name) });
        control.mark(control.input.value.trim() ? explain(fault, words.reasons) : words.required(control.title));
      }
      /** @type {HTMLElement | null} */ (node.querySelector("[aria-invalid=true]"))?.focus();
      return refused.length > 0;
    },
  };
}

/**
 * Sets a node's children without moving the one that has the focus, which would lose it.
 * @param {HTMLElement} node
 * @param {HTMLElement[]} children
 */
function reorder(node, children) {
  const at = children.findIndex((child) => child.matches(":focus-within"));
  if (at < 0) return node.replaceChildren(...children);
  for (const child of [...node.children]) if (child !== children[at]) child.remove();
  children[at].before(...children.slice(0, at));
  children[at].after(...children.slice(at + 1));
}

/**
 * A region that is needed is picked from a list, which also has the text that the field holds. Any other is only suggested.
 * @param {Control} control
 * @param {AddressFormat} format
 */
function offerRegions(control, { fields, regions = [] }) {
  const inLatin = isInLatin(words.choose);
  const choices = regions.map(({ value, name, latin }) => ({ value, label: inLatin && latin && latin !== name ? `${latin} (${name})` : name }));
  if (!choices.length || !fields.some(({ name, required }) => name === "region" && required)) return control.suggest(choices);
  const { value } = control.input;
  const own = value && !choices.some((choice) => choice.value === value) ? [{ value, label: value }] : [];
  control.offer([{ value: "", label: words.choose }, ...own, ...choices]);
}

/**
 * @param {string[]} shippedTo
 * @param {string} [chosen]
 */
function countryChoices(shippedTo, chosen) {
  const choices = countries(shippedTo).map(({ code, name }) => ({ value: code, label: name }));
  // If the sale ships to one country, preselect it, unless the saved address is in another.
  return choices.length === 1 && !chosen ? choices : [{ value: "", label: words.chooseCountry }, ...choices];
}

/** @param {Address} address */
export function addressLines(address) {
  return el("div", {}, postalLines(address), el("p", { class: "hint" }, [address.email, address.phone].filter(Boolean).join(" · ")));
}
