import { showMailedLink } from "../account/auth-page.js";
import { codeField, newPasswordField, passwordField } from "../account/fields.js";
import { words } from "../account/messages.js";
import { el } from "../lib/dom.js";
import { text } from "../messages.js";

const { invitation } = words;

/** @param {HTMLElement} main */
export function render(main) {
  return showMailedLink(main, { label: text.signIn, href: "/sign-in?next=/admin" }, ({ email, role = "read_only", account }) => ({
    title: invitation.title,
    lead: (account ? invitation.knownLead : invitation.newLead)(email, invitation.roles[role]),
    fields: [(account ? passwordField : newPasswordField)(words.fields.password), codeField(false)],
    action: invitation.accept,
    path: "/invitations/accept",
    reasons: { wrong_credentials: invitation.mismatch },
    footer: account && el("p", { class: "hint centred" }, el("a", { href: "/forgot-password", target: "_blank" }, words.signIn.forgot)),
    done: { title: invitation.doneTitle, lead: invitation.done, label: invitation.toConsole, href: "/admin" },
  }));
}
