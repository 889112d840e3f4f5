import { read, request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { mailWaits } from "../lib/mail.js";
import { badge } from "../ui/parts.js";
import { buttons, Card, lead } from "./card.js";
import { emailField, proofFields } from "./fields.js";
import { words } from "./messages.js";

const outcome = mailWaits ? words.email.waits : words.email.sent;

/** @param {User} user */
function emailLine(user) {
  const state = user.email_verified ? badge("on", words.email.confirmed) : badge("waiting", words.email.unconfirmed);
  return el("p", { class: "spread wrapping" }, el("span", {}, user.email), state);
}

/** @param {User} user whose account the merchant's own site keeps, so that nothing of it can be changed here */
export const externalCard = (user) => new Card(words.external.title, () => [user.email && emailLine(user), lead(words.external.lead)]).node;

/** @param {User} user */
export async function emailCard(user) {
  /** @type {{pending: string | null}} */
  let { pending } = await read("/account/email");
  return new Card(words.email.title, (card) => [
    emailLine(user),
    pending && lead(words.email.pending(pending)),
    buttons(
      pending &&
        card.button(words.email.cancelChange, async () => {
          await request("DELETE", "/account/email");
          pending = null;
          card.close(words.email.cancelled);
        }),
      !user.email_verified &&
        !pending &&
        card.button(words.email.resend, async () => {
          await request("POST", "/account/email-confirmations");
          card.notice.say(outcome(user.email ?? ""));
        }),
      card.opener(words.email.change, () => ({
        fields: [lead(mailWaits ? words.email.changeWaitsLead : words.email.changeLead), emailField(words.fields.newEmail), ...proofFields(user)],
        action: words.email.send,
        async submit(values) {
          await request("POST", "/account/email", values);
          pending = String(values.email);
          card.close(mailWaits ? words.email.waits(pending) : words.email.written(pending));
        },
      })),
    ),
  ]).node;
}
