import { showMailedLink } from "../account/auth-page.js";
import { words } from "../account/messages.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  showMailedLink(main, {
    title: words.confirm.title,
    lead: words.confirm.lead,
    fields: [],
    action: words.confirm.action,
    path: "/email-confirmations",
    reasons: { email_taken: words.confirm.taken },
    done: { title: words.confirm.doneTitle, lead: words.confirm.done, label: text.browseSales, href: "/" },
    dead: { label: words.toAccount, href: "/account" },
  });
}
