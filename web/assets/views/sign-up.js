import { otherWay, showDoorway } from "../account/doorway.js";
import { emailField, newPasswordField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { request } from "../lib/api.js";
import { language } from "../lib/language.js";
import { returnFromSignIn, withReturn } from "../lib/session.js";
import { text } from "../messages.js";

/** @param {HTMLElement} main */
export function render(main) {
  showDoorway(
    main,
    { title: text.signUp, lead: words.signUp.lead },
    form({
      fields: [emailField(), newPasswordField(words.fields.password)],
      action: text.signUp,
      submit: (values) => request("POST", "/accounts", { ...values, language }).then(returnFromSignIn),
    }),
    otherWay(words.signUp.haveAccount, { label: text.signIn, href: withReturn("/sign-in") }),
  );
}
