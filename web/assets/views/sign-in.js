import { alternativeLink, showAuthPage } from "../account/auth-page.js";
import { codeField, emailField, passwordField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { returnAddress, returnFromSignIn, saveLanguage, signInUrl, takesSignUps, withReturn } from "../lib/session.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  const isForConsole = new URL(returnAddress()).pathname.startsWith("/admin");
  const intro = { title: text.signIn, lead: isForConsole ? words.signIn.staffLead : words.signIn.lead };
  // The merchant's accounts are never staff, so the way to the console offers passwords alone.
  if (!signInUrl || isForConsole) return showAuthPage(main, intro, ...passwordForm());
  const summary = el("summary", { class: "link" }, text.passwordSignIn);
  showAuthPage(
    main,
    intro,
    el("a", { class: "button primary", href: withReturn("/sign-in") }, words.signIn.usual),
    el("details", { open: location.hash === "#password" }, summary, el("div", { class: "stack" }, el("p", { class: "hint" }, words.signIn.whosePassword), ...passwordForm())),
  );
}

function passwordForm() {
  return [
    form({
      fields: [emailField(), passwordField(words.fields.password), codeField(false)],
      action: text.signIn,
      // The token in the answer is for other clients; a browser has the cookie.
      submit: (values) => request("POST", "/sessions", values).then(saveLanguage).then(returnFromSignIn),
    }),
    el("p", { class: "hint centred" }, el("a", { href: withReturn("/forgot-password") }, words.signIn.forgot)),
    takesSignUps && alternativeLink(words.signIn.noAccount, { label: text.signUp, href: withReturn("/sign-up") }),
  ];
}
