import { showMailedLink } from "../account/auth-page.js";
import { codeField, newPasswordField } from "../account/fields.js";
import { words } from "../account/messages.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  showMailedLink(main, {
    title: words.invitation.title,
    lead: words.invitation.lead,
    fields: [newPasswordField(words.fields.password), codeField(false)],
    action: words.invitation.accept,
    path: "/invitations/accept",
    reasons: { wrong_credentials: words.invitation.mismatch },
    done: { title: words.invitation.doneTitle, lead: words.invitation.done, label: words.toAccount, href: "/account" },
    dead: { label: text.browseSales, href: "/" },
  });
}
