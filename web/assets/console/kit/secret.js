// Shows a token or a signing secret, which the server gives only once.

import { el, fill } from "../../lib/dom.js";
import { controlOf, input } from "./fields.js";
import { button } from "./page.js";
import { toast } from "./toast.js";

export class Secret {
  node = el("div", { class: "panel stack secret", hidden: true });

  /**
   * @param {string} label
   * @param {string} value
   */
  show(label, value) {
    const field = input(label, "secret", { value, readonly: true, hint: "Copy it now. It is not shown again." });
    const control = controlOf(field);

    async function copy() {
      control.select();
      // A page served over plain HTTP has no clipboard.
      const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
      toast(copied ? "Copied." : "It is selected. Copy it with your keyboard or menu.");
    }

    fill(this.node, field, el("div", { class: "row" }, button("Copy", copy)));
    this.node.hidden = false;
    control.focus();
    control.select();
  }
}
