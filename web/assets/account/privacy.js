// Taking a copy of one's data, and deleting the account.

import { read, request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { buttons, Card, lead } from "./card.js";
import { proofFields } from "./fields.js";
import { words } from "./messages.js";

const { privacy } = words;

/**
 * @param {User} user
 * @param {() => Promise<void>} onDeleted
 */
export function privacyCard(user, onDeleted) {
  /** @returns {import("./form.js").FormPlan} */
  const deletion = () => ({
    fields: [el("p", {}, privacy.confirm), lead(privacy.stays), user.role !== "shopper" && lead(privacy.staffStays), ...proofFields(user)],
    action: privacy.yesDelete,
    danger: true,
    submit: (values) => request("POST", "/account/deletion", values).then(onDeleted),
  });

  return new Card(privacy.title, (card) => [
    lead(privacy.lead),
    buttons(
      card.button(privacy.download, async () => {
        download(privacy.file, JSON.stringify(await read("/account/export"), null, 2));
        card.notice.say(privacy.downloaded(privacy.file));
      }),
      card.opener(privacy.delete, deletion, "button danger"),
    ),
  ]).node;
}
