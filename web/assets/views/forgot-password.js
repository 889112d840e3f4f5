import { otherWay, showDoorway, showOutcome } from "../account/doorway.js";
import { emailField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { request } from "../lib/api.js";
import { withReturn } from "../lib/session.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  const signIn = { label: text.signIn, href: withReturn("/sign-in") };
  const ask = form({
    fields: [emailField()],
    action: words.forgot.send,
    async submit(values) {
      await request("POST", "/password-resets", values);
      showOutcome(main, { title: words.forgot.sentTitle, lead: words.forgot.sent(String(values.email)) }, signIn);
    },
  });
  showDoorway(main, words.forgot, ask, otherWay(words.forgot.remembered, signIn));
}
