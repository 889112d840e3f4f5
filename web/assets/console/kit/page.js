// The parts that pages are made of.

import { el, whileBusy } from "../../lib/dom.js";
import { badge as labelledBadge, pageTitle } from "../../ui/parts.js";
import { stateName } from "./messages.js";
import { attempt } from "./toast.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {{lead?: Child, badge?: Child, back?: [label: string, href: string], actions?: Child[]}} [parts]
 */
export function heading(title, { lead, badge, back, actions = [] } = {}) {
  return el(
    "div",
    { class: "heading" },
    back && el("a", { class: "back", href: back[1] }, back[0]),
    el("div", { class: "titles" }, el("div", { class: "row" }, pageTitle(title), badge), lead && el("p", { class: "muted" }, lead)),
    actions.some(Boolean) && el("div", { class: "row" }, ...actions),
  );
}

/**
 * @param {string} label
 * @param {string} href
 * @param {string} [look] any of "primary", "danger" and "small"
 */
export const linkButton = (label, href, look = "") => el("a", { class: `button ${look}`, href }, label);

/**
 * A button that is busy while its task runs, and shows a failure in a toast.
 * @param {string} label
 * @param {() => Promise<unknown>} task
 * @param {string} [look] any of "primary", "danger" and "small"
 */
export function button(label, task, look = "") {
  const node = el("button", { class: `button ${look}`, type: "button" }, label);
  node.addEventListener("click", () => whileBusy(node, () => attempt(task)));
  return node;
}

/**
 * @param {string} state picks the colour
 * @param {string} [label]
 */
export const badge = (state, label = stateName(state)) => labelledBadge(state, label);

/**
 * @param {string} message
 * @param {...Child} actions
 */
export const empty = (message, ...actions) => el("div", { class: "empty" }, el("p", {}, message), ...actions);

/**
 * Large figures side by side.
 * @param {[name: string, value: Child][]} pairs
 */
export const figures = (pairs) => definitions("figures", pairs);

/**
 * Names and values, one to a line. Those without a value are left out.
 * @param {[name: string, value: Child][]} pairs
 */
export const details = (pairs) => definitions("details", pairs);

/**
 * @param {string} look
 * @param {[name: string, value: Child][]} pairs
 */
function definitions(look, pairs) {
  return el("dl", { class: look }, ...pairs.map(([name, value]) => value && el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

/** @param {string | undefined} src */
function thumbnail(src) {
  return src ? el("img", { class: "thumbnail", src, alt: "", loading: "lazy" }) : el("span", { class: "thumbnail" });
}

/**
 * A picture beside a name and a line about it.
 * @param {string | undefined} src
 * @param {Child} name
 * @param {Child} [note]
 */
export function pictured(src, name, note) {
  return el("div", { class: "pictured" }, thumbnail(src), noted(name, note));
}

/**
 * A name above a line about it.
 * @param {Child} name
 * @param {Child} [note]
 */
export const noted = (name, note) => el("div", {}, name, note && el("p", { class: "hint" }, note));
