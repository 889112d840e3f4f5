// Taking a copy of one's data, and deleting the account.

import { read, request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { merchantSignIn, signInUrl } from "../lib/session.js";
import { buttons, Card, lead } from "./card.js";
import { proofFields } from "./fields.js";
import { words } from "./messages.js";

const { privacy } = words;

/**
 * @param {User} user
 * @param {string | undefined} proof the fresh token with which an account of the merchant's has come back to be deleted
 * @param {() => Promise<void>} onDeleted
 */
export function privacyCard(user, proof, onDeleted) {
  const warning = () => [el("p", {}, privacy.confirm), lead(privacy.stays)];
  const erase = (/** @type {object} */ values) => request("POST", "/account/deletion", values).then(onDeleted);
  const last = { action: privacy.yesDelete, danger: true };

  /** @returns {import("./form.js").FormPlan} */
  function deletion() {
    if (user.kind !== "external") return { ...last, fields: [...warning(), user.role !== "shopper" && lead(privacy.staffStays), ...proofFields(user)], submit: erase };
    const fields = [...warning(), lead(privacy.externalStays)];
    const token = proof;
    // The token soon expires, so a second try starts with a new one.
    proof = undefined;
    if (token) return { ...last, fields, reasons: words.link.reasons, submit: () => erase({ token }) };
    return { fields: [...fields, lead(privacy.proveFirst)], action: privacy.prove, submit: fetchProof };
  }

  async function fetchProof() {
    if (signInUrl) location.assign(merchantSignIn(signInUrl, `${location.origin}/account?delete`));
    else card.close(privacy.askTheShop);
  }

  const card = new Card(privacy.title, (card) => [
    lead(privacy.lead),
    buttons(
      card.button(privacy.download, async () => {
        download(privacy.file, JSON.stringify(await read("/account/export"), null, 2));
        card.notice.say(privacy.downloaded(privacy.file));
      }),
      card.opener(privacy.delete, deletion, "button danger"),
    ),
  ]);
  return { node: card.node, askToDelete: () => card.ask(deletion()) };
}
