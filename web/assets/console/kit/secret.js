// Shows a token or a signing secret, which the server gives only once.

import { el, fill } from "../../lib/dom.js";
import { controlOf, input } from "./fields.js";
import { common } from "./messages.js";
import { button } from "./page.js";
import { toast } from "./toast.js";

export class Secret {
  node = el("div", { class: "panel stack secret", hidden: true });

  /**
   * @param {string} label
   * @param {string} value
   */
  show(label, value) {
    const field = input(label, "secret", { value, readonly: true, hint: common.secret.once });
    const control = controlOf(field);

    async function copy() {
      control.select();
      // A page served over plain HTTP has no clipboard.
      const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
      toast(copied ? common.secret.copied : common.secret.selected);
    }

    fill(this.node, field, el("div", { class: "row" }, button(common.copy, copy)));
    this.node.hidden = false;
    control.focus();
    control.select();
  }
}
