// The bar at the foot of the screen, which holds the state and the one action. It grows upwards, so the action never moves.

import { el, setText } from "../lib/dom.js";
import { atShop, stage } from "../lib/stage.js";

/** @typedef {[label: string, value?: string]} BarState */

export class Bar {
  #announcement = el("p", { class: "notice announcement", role: "status" });
  #label = el("span");
  #value = el("strong");
  link = el("a", { class: "button primary", hidden: true });

  /**
   * @param {HTMLElement | undefined} button the action, unless a link takes its place
   * @param {...(HTMLElement | undefined)} above
   */
  constructor(button, ...above) {
    const state = el("p", { class: "bar-state" }, this.#label, this.#value);
    this.node = el("div", { class: "bar" }, this.#announcement, ...above, el("div", { class: "bar-row" }, state, button, this.link));
    if (stage.embedded) return;
    // The page's foot, and whatever is scrolled into view, must clear the bar.
    new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${this.node.offsetHeight}px`)).observe(this.node);
  }

  /**
   * @param {string} announcement the merchant's
   * @param {BarState} state
   * @param {{label: string, href: string} | null} link
   */
  draw(announcement, [label, value = ""], link) {
    setText(this.#announcement, announcement);
    // A long one scrolls, which the keyboard must be able to do.
    this.#announcement.tabIndex = announcement ? 0 : -1;
    setText(this.#label, label);
    setText(this.#value, value);
    this.link.hidden = !link;
    if (!link) return;
    setText(this.link, link.label);
    this.link.href = atShop(link.href);
  }
}
