import { request } from "../lib/api.js";
import { buttons, Card, lead } from "./card.js";
import { newPasswordField, proofFields } from "./fields.js";
import { words } from "./messages.js";

/**
 * @param {User} user
 * @param {() => void} onSessionsEnded
 */
export function passwordCard(user, onSessionsEnded) {
  return new Card(words.password.title, (card) => [
    lead(words.password.lead),
    buttons(
      card.opener(words.password.change, () => ({
        fields: [...proofFields(user), newPasswordField(words.fields.newPassword, "new_password")],
        action: words.password.save,
        async submit(values) {
          await request("POST", "/account/password", values);
          card.close(words.password.changed);
          onSessionsEnded();
        },
      })),
    ),
  ]).node;
}
