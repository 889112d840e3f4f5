import { showMailedLink } from "../account/auth-page.js";
import { newPasswordField } from "../account/fields.js";
import { words } from "../account/messages.js";
import { passwordSignIn } from "../lib/session.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  return showMailedLink(main, { label: words.reset.askAgain, href: "/forgot-password" }, ({ email }) => ({
    title: words.reset.title,
    lead: words.reset.lead(email),
    fields: [newPasswordField(words.fields.newPassword)],
    action: words.reset.save,
    path: "/password-resets/confirm",
    done: { title: words.reset.doneTitle, lead: words.reset.done, label: text.signIn, href: passwordSignIn() },
  }));
}
