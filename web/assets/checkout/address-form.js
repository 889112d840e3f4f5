// Asking where an order goes. The server knows what each country needs, and its refusals show at their field.

import { ApiError } from "../lib/api.js";
import { countries } from "../lib/countries.js";
import { el, whileBusy } from "../lib/dom.js";
import { changeOrder } from "../order/orders.js";
import { explain, Notice } from "../ui/notice.js";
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

/** @type {HTMLElement | undefined} the button of the form that was drawn last */
let newest;

/**
 * @param {Order} order
 * @param {CheckoutOptions} options
 * @param {import("./draft.js").Draft} draft
 * @param {(order?: Order) => void} onDone called with the order once it has its address, or with none if it keeps the old one
 */
export function addressForm(order, options, draft, onDone) {
  const known = draft.of(order) ?? order.address ?? options.address;
  const controls = fields.map(([name, attributes]) => control(name, attributes, known[name] ?? "", options.countries));
  const typed = () => Object.fromEntries(controls.map(({ input }) => [input.name, input.value]));
  const button = el("button", { class: "button primary large" }, buttonLabel(order));
  const notice = new Notice();
  newest = button;

  /** @param {Order} [addressed] */
  function finish(addressed) {
    draft.clear();
    onDone(addressed);
  }

  async function submit() {
    notice.clear();
    for (const { mark } of controls) mark("");
    try {
      const saved = await changeOrder(order, "checkout", typed(), ({ address }) => JSON.stringify(address) !== JSON.stringify(order.address));
      // The stream can show the address before a slow answer does, and the shopper may be changing it again by now.
      if (newest === button) finish(saved);
    } catch (error) {
      const name = error instanceof ApiError && error.problem.field;
      const refused = controls.find(({ input }) => input.name === name);
      if (refused) refused.mark(refused.explainFault(error));
      else notice.fail(error);
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(button, submit);
  }

  return el(
    "form",
    { class: "stack", onsubmit, oninput: () => draft.keep(order, typed()) },
    el("div", { class: "address-fields" }, ...controls.map(({ node }) => node)),
    button,
    order.address && el("button", { type: "button", class: "link", onclick: () => finish() }, words.address.keep),
    notice.node,
  );
}

/** @param {Order} order */
function buttonLabel(order) {
  if (order.address || order.status !== "held") return words.address.save;
  return order.total === 0 ? words.address.placeFree : words.address.toPayment;
}

/**
 * @param {keyof Address} name
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {string} value
 * @param {string[]} shippedTo
 */
function control(name, attributes, value, shippedTo) {
  const label = words.address.labels[name];
  const fault = el("p", { class: "fault", id: `${name}-fault`, role: "alert", hidden: true });
  const all = { ...attributes, id: name, name, "aria-describedby": fault.id, oninput: () => mark("") };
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
