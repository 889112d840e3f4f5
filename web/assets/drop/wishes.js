// A shopper's ranked wishes, with the buttons that reorder and remove them.

import { el, fill } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { stage } from "../lib/stage.js";
import { words } from "./messages.js";
import { optionName } from "./panel.js";

export class WishList {
  node = el("ol", { class: "wishes", tabindex: -1, "aria-label": words.room.yourWishes });
  #onChange;
  #shown = "";

  /** @param {(wishes: string[]) => Promise<unknown>} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {Sale} sale
   * @param {string[]} wishes variant ids, the dearest first
   */
  draw(sale, wishes) {
    if (String(wishes) === this.#shown) return;
    this.#shown = String(wishes);
    const hadFocus = this.node.contains(stage.root.activeElement);
    fill(this.node, ...wishes.map((_, rank) => this.#row(sale, wishes, rank)));
    if (hadFocus) this.node.focus({ preventScroll: true });
  }

  /**
   * @param {Sale} sale
   * @param {string[]} wishes
   * @param {number} rank from 0
   */
  #row(sale, wishes, rank) {
    const name = optionName(sale, wishes[rank]) || sale.product.title;
    const others = wishes.filter((_, i) => i !== rank);
    const raised = [...others.slice(0, rank - 1), wishes[rank], ...others.slice(rank - 1)];
    /**
     * @param {string} label
     * @param {string[]} changed
     */
    const button = (label, changed) => el("button", { class: "link", "aria-label": `${label}: ${name}`, onclick: () => this.#change(changed) }, label);
    return el("li", {}, el("b", {}, count(rank + 1)), el("span", {}, name), rank > 0 && button(words.room.raise, raised), button(words.room.remove, others));
  }

  /**
   * Takes one change at a time, since each is worked out from the list on show.
   * @param {string[]} wishes
   */
  async #change(wishes) {
    const buttons = [...this.node.querySelectorAll("button")];
    if (buttons.some(({ ariaBusy }) => ariaBusy === "true")) return;
    for (const button of buttons) button.ariaBusy = "true";
    await this.#onChange(wishes);
    for (const button of buttons) button.ariaBusy = "false";
  }
}
