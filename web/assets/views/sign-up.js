import { fill } from "../lib/dom.js";
import { withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { credentialsForm } from "../ui/credentials.js";

/** @param {HTMLElement} main */
export function render(main) {
  const form = credentialsForm({
    title: text.signUp,
    lead: text.account.signUpLead,
    path: "/accounts",
    password: { autocomplete: "new-password", minlength: 8 },
    passwordHint: text.account.passwordHint,
    other: { question: text.account.haveAccount, label: text.signIn, href: withReturn("/sign-in") },
  });
  fill(main, form);
}
