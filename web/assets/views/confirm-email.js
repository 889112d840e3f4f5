import { showMailedLink } from "../account/auth-page.js";
import { words } from "../account/messages.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  return showMailedLink(main, { label: words.toAccount, href: "/account" }, ({ email, account = email }) => ({
    title: words.confirm.title,
    lead: account === email ? words.confirm.lead(email) : words.confirm.moveLead(email, account),
    fields: [],
    action: words.confirm.action,
    path: "/email-confirmations",
    reasons: { email_taken: words.confirm.taken },
    done: { title: words.confirm.doneTitle, lead: words.confirm.done(email), label: text.browseSales, href: "/" },
  }));
}
