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

/** A place that is drawn again only when its facts change, so that typing and focus outlast a poll. */
export class Slot {
  node = el("div", { class: "stack", tabindex: -1, hidden: true });
  #facts = "";

  /**
   * @param {unknown[]} facts
   * @param {() => Child} build
   */
  draw(facts, build) {
    const latest = JSON.stringify(facts);
    if (latest === this.#facts) return;
    this.#facts = latest;
    fill(this.node, build());
    this.node.hidden = !this.node.hasChildNodes();
  }
}
