// What a page says about a link that carries a token: a question before it changes accounts, or why it did not work.

import { ApiError } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { loadWords } from "../lib/language.js";
import { arrival, exchangeToken } from "../lib/link-token.js";
import { linkRefused, returnAddress, returnFromSignIn } from "../lib/session.js";
import { explain, Notice } from "./notice.js";
import { taskButton } from "./parts.js";

/**
 * Few visits need these words, so a sale's page does not wait for them.
 * @returns {Promise<typeof import("../words/en/account.js").default>}
 */
const accountWords = () => loadWords("account");

/** @param {HTMLElement} banner is followed by the refusal, if there is one */
export async function showArrival(banner) {
  const earlier = linkRefused.value;
  linkRefused.value = null;
  // The view reports a failure to read the account.
  const { user, rival, refusal = earlier } = (await arrival?.catch(() => null)) ?? {};
  if (refusal) banner.after(el("p", { class: "banner", role: "alert" }, await whyRefused(new ApiError(401, refusal))));
  else if (user && rival) await askToSwitch(user, rival);
  else if (user && returnAddress() !== location.href) returnFromSignIn();
}

/** @param {unknown} error */
async function whyRefused(error) {
  const { link, reasons } = await accountWords();
  return `${link.failed} ${explain(error, { ...reasons, ...link.reasons })}`;
}

/**
 * Stands in for the page until the shopper has chosen, so that they do nothing under the wrong account.
 * @param {User} user
 * @param {string} token
 */
async function askToSwitch(user, token) {
  const { link } = await accountWords();
  const page = find(document, "main");
  const notice = new Notice();
  const intro = el("div", { class: "intro", tabindex: -1 }, el("h1", {}, link.title), el("p", {}, user.email ? link.leadNamed(user.email) : link.lead));
  const change = taskButton("button primary", link.change, () =>
    exchangeToken(token).then(
      () => (returnAddress() === location.href ? location.reload() : returnFromSignIn()),
      async (error) => notice.say(await whyRefused(error), "error"),
    ),
  );
  const stay = el("button", { class: "button", onclick: showPage }, link.stay);
  const question = el("main", {}, el("div", { class: "panel stack narrow" }, intro, notice.node, change, stay));

  function showPage() {
    question.remove();
    page.hidden = false;
  }

  page.hidden = true;
  page.after(question);
  intro.focus();
}
