import { alternativeLink, showAuthPage, showOutcome } from "../account/auth-page.js";
import { emailField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { request } from "../lib/api.js";
import { mailWaits } from "../lib/mail.js";
import { passwordSignIn } from "../lib/session.js";
import { text } from "../messages.js";

const { forgot } = words;

/** @param {HTMLElement} main */
export function render(main) {
  const signIn = { label: text.signIn, href: passwordSignIn() };
  const ask = form({
    fields: [emailField()],
    action: forgot.send,
    async submit(values) {
      await request("POST", "/password-resets", values);
      const [title, lead] = mailWaits ? [forgot.waitsTitle, forgot.waits] : [forgot.sentTitle, forgot.sent];
      showOutcome(main, { title, lead: lead(String(values.email)) }, signIn);
    },
  });
  showAuthPage(main, { title: forgot.title, lead: mailWaits ? forgot.waitsLead : forgot.lead }, ask, alternativeLink(forgot.remembered, signIn));
}
