// The building blocks of a page made of panels.

import { el, fill } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {...Child} children
 */
export function section(title, ...children) {
  return el("section", { class: "panel stack" }, el("h2", {}, title), ...children);
}

/** A container that is rebuilt only when its inputs change, so that a poll loses neither typed text nor the focus. */
export class Slot {
  node = el("div", { class: "stack", tabindex: -1, hidden: true });
  #inputs = "";

  /**
   * @param {unknown[]} inputs all that `build` depends on
   * @param {() => Child} build
   */
  draw(inputs, build) {
    const latest = JSON.stringify(inputs);
    if (latest === this.#inputs) return;
    this.#inputs = latest;
    fill(this.node, build());
    this.node.hidden = !this.node.hasChildNodes();
  }
}
