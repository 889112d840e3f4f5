// Small pieces that several views share.

import { el, whileBusy } from "../lib/dom.js";
import { atShop } from "../lib/stage.js";
import { text } from "../messages.js";

/**
 * Makes the page's heading, and names the browser tab after it.
 * @param {string} title
 */
export function pageTitle(title) {
  nameTab(title);
  return el("h1", {}, title);
}

/** @param {string} title */
export function nameTab(title) {
  document.title = `${title} · ${document.querySelector(".brand")?.textContent}`;
}

/**
 * A product's picture beside its title, or a placeholder.
 * @param {string | undefined} src
 * @param {"lazy"} [loading]
 */
export function picture(src, loading) {
  return src ? el("img", { class: "picture", loading, src: atShop(src), alt: "" }) : el("div", { class: "picture" });
}

/**
 * A button that is busy while its task runs.
 * @param {string} className
 * @param {string} label
 * @param {() => Promise<unknown>} task
 */
export function taskButton(className, label, task) {
  const button = el("button", { class: className }, label);
  button.addEventListener("click", () => whileBusy(button, task));
  return button;
}

/**
 * @param {string} state picks the colour
 * @param {string} label
 */
export function badge(state, label) {
  return el("span", { class: "badge", "data-state": state }, label);
}

/**
 * A message in place of a page's content, with a link to the sales.
 * @param {HTMLElement} heading
 * @param {string} message
 */
export function emptyState(heading, message) {
  return el("div", { class: "empty" }, heading, el("p", {}, message), el("a", { class: "button primary", href: "/" }, text.browseSales));
}

/**
 * An input under its label.
 * @param {string} label
 * @param {HTMLElement} input with an id
 * @param {string} [hint]
 */
export function field(label, input, hint) {
  const hintId = `${input.id}-hint`;
  if (hint) input.setAttribute("aria-describedby", hintId);
  return el(
    "div",
    { class: "field" },
    el("label", { for: input.id }, label),
    input,
    hint && el("p", { class: "hint", id: hintId }, hint),
  );
}
