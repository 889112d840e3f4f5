import { request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { mailWaits } from "../lib/mail.js";
import { badge } from "../ui/parts.js";
import { buttons, Card, lead } from "./card.js";
import { emailField, proofFields } from "./fields.js";
import { words } from "./messages.js";

const outcome = mailWaits ? words.email.waits : words.email.sent;

/** @param {User} user */
export function emailCard(user) {
  const state = user.email_verified ? badge("on", words.email.confirmed) : badge("waiting", words.email.unconfirmed);
  return new Card(words.email.title, (card) => [
    el("p", { class: "spread wrapping" }, el("span", {}, user.email), state),
    buttons(
      !user.email_verified &&
        card.button(words.email.resend, async () => {
          await request("POST", "/account/email-confirmations");
          card.notice.say(outcome(user.email ?? ""));
        }),
      card.opener(words.email.change, () => ({
        fields: [lead(mailWaits ? words.email.changeWaitsLead : words.email.changeLead), emailField(words.fields.newEmail), ...proofFields(user)],
        action: words.email.send,
        async submit(values) {
          await request("POST", "/account/email", values);
          card.close(outcome(String(values.email)));
        },
      })),
    ),
  ]).node;
}
