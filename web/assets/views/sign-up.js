import { alternativeLink, showAuthPage, showOutcome } from "../account/auth-page.js";
import { emailField, inputField, newPasswordField } from "../account/fields.js";
import { form } from "../account/form.js";
import { words } from "../account/messages.js";
import { ApiError, request } from "../lib/api.js";
import { el, find, whileBusy } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { passwordSignIn, returnFromSignIn, takesSignUps, withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { Notice } from "../ui/notice.js";

const { signUp } = words;

/**
 * @param {object} values
 * @returns {Promise<{code_required?: boolean}>}
 */
const send = (values) => request("POST", "/accounts", { ...values, language });

const signInInstead = () => alternativeLink(signUp.haveAccount, { label: text.signIn, href: passwordSignIn() });

/** @param {HTMLElement} main */
export function render(main) {
  if (!takesSignUps) return showOutcome(main, signUp.closed, { label: text.signIn, href: withReturn("/sign-in") });
  const details = form({
    fields: [emailField(), newPasswordField(words.fields.password)],
    action: text.signUp,
    reasons: { shop_on_hold: signUp.onHold },
    async submit(values) {
      try {
        if (!(await send(values)).code_required) return returnFromSignIn();
        askForCode(main, values, signUp.sent, showDetails);
      } catch (error) {
        if (!isOverMailLimit(error)) throw error;
        askForCode(main, values, signUp.sentBefore, showDetails);
      }
    },
  });
  const showDetails = () => showAuthPage(main, { title: text.signUp, lead: signUp.lead }, details, signInInstead());
  showDetails();
}

/** @param {unknown} error */
const isOverMailLimit = (error) => error instanceof ApiError && error.problem.reason === "too_many_mails";

/**
 * The second step, in a shop that has a mail server.
 * @param {HTMLElement} main
 * @param {Record<string, FormDataEntryValue>} details what was typed in the first
 * @param {import("../messages.js").Phrase} lead
 * @param {() => void} goBack
 */
function askForCode(main, details, lead, goBack) {
  const email = String(details.email);
  const notice = new Notice();
  const codeForm = form({
    fields: [inputField("code", signUp.code, { autocomplete: "one-time-code", inputmode: "numeric" }, signUp.codeHint)],
    action: signUp.finish,
    async submit(values) {
      notice.clear();
      // The server takes a blank code as no code, and sends the mail again.
      if ((await send({ ...details, ...values })).code_required) notice.say(signUp.sentAgain);
      else returnFromSignIn();
    },
  });

  async function sendAgain() {
    codeForm.reset();
    try {
      await send(details);
      notice.say(signUp.sentAgain);
    } catch (error) {
      if (isOverMailLimit(error)) notice.say(signUp.sentBefore(email));
      else notice.fail(error);
    }
  }

  function changeEmail() {
    goBack();
    find(main, "input").focus();
  }

  const again = el("button", { class: "button", type: "button" }, signUp.sendAgain);
  again.addEventListener("click", () => whileBusy(again, sendAgain));
  showAuthPage(
    main,
    { title: words.forgot.sentTitle, lead: lead(email) },
    codeForm,
    notice.node,
    el("div", { class: "buttons" }, again, el("button", { class: "button", type: "button", onclick: changeEmail }, signUp.otherEmail)),
    signInInstead(),
  );
  find(main, "input").focus();
}
