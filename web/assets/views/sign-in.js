import { alternativeLink, showAuthPage } from "../account/auth-page.js";
import { codeField, emailField, passwordField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { returnFromSignIn, saveLanguage, withReturn } from "../lib/session.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  showAuthPage(
    main,
    { title: text.signIn, lead: words.signIn.lead },
    form({
      fields: [emailField(), passwordField(words.fields.password), codeField(false)],
      action: text.signIn,
      // The token in the answer is for other clients; a browser has the cookie.
      submit: (values) => request("POST", "/sessions", values).then(saveLanguage).then(returnFromSignIn),
    }),
    el("p", { class: "hint centred" }, el("a", { href: withReturn("/forgot-password") }, words.signIn.forgot)),
    alternativeLink(words.signIn.noAccount, { label: text.signUp, href: withReturn("/sign-up") }),
  );
}
