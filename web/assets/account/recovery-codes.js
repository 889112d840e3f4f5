// Shows new recovery codes, which the server gives only once.

import { el } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { buttons, lead } from "./card.js";
import { words } from "./messages.js";

const { recovery } = words;

/**
 * @param {import("./card.js").Card} card
 * @param {RecoveryCodes} set
 */
export function showRecoveryCodes(card, { recovery_codes: codes }) {
  const lines = `${codes.join("\n")}\n`;

  async function copy() {
    try {
      await navigator.clipboard.writeText(lines);
      card.notice.say(recovery.copied);
    } catch {
      // There is no clipboard without HTTPS, or without the shopper's permission.
      card.notice.say(recovery.notCopied, "error");
    }
  }

  card.show(
    el("p", {}, el("strong", {}, recovery.title)),
    lead(recovery.lead),
    el("ul", { class: "secret", translate: "no" }, ...codes.map((code) => el("li", {}, code))),
    buttons(
      card.button(recovery.copy, copy),
      el("button", { class: "button", onclick: () => download(recovery.file, lines) }, recovery.download),
      el("button", { class: "button primary", onclick: () => card.close() }, recovery.saved),
    ),
  );
}
