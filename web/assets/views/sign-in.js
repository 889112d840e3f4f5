import { fill } from "../lib/dom.js";
import { withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { credentialsForm } from "../ui/credentials.js";

/** @param {HTMLElement} main */
export function render(main) {
  const form = credentialsForm({
    title: text.signIn,
    lead: text.account.signInLead,
    path: "/sessions",
    password: { autocomplete: "current-password" },
    other: { question: text.account.noAccount, label: text.signUp, href: withReturn("/sign-up") },
  });
  fill(main, form);
}
