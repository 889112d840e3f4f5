// The layout of the sign-in and sign-up pages, and of those behind a link in a mail.

import { ApiError, request } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { refreshNav } from "../ui/header.js";
import { pageTitle } from "../ui/parts.js";
import { form } from "./form.js";
import { words } from "./messages.js";

/** @typedef {{title: string, lead: string}} Intro */
/** @typedef {{label: string, href: string}} Link */

/**
 * @param {HTMLElement} main
 * @param {Intro} intro
 * @param {...import("../lib/dom.js").Child} children
 */
export function showAuthPage(main, { title, lead }, ...children) {
  const intro = el("div", { class: "intro", tabindex: -1 }, pageTitle(title), el("p", {}, lead));
  fill(main, el("div", { class: "panel stack narrow" }, intro, ...children));
}

/**
 * Replaces a form with its result, and moves the focus there for screen readers.
 * @param {HTMLElement} main
 * @param {Intro} intro
 * @param {Link} next
 */
export function showOutcome(main, intro, { label, href }) {
  showAuthPage(main, intro, el("a", { class: "button primary", href }, label));
  find(main, ".intro").focus();
}

/**
 * @param {string} question
 * @param {Link} link
 */
export function alternativeLink(question, { label, href }) {
  return el("p", { class: "hint centred" }, `${question} `, el("a", { href }, label));
}

/**
 * @typedef {object} MailedLink
 * @property {string} path where the token is posted, with what was typed
 * @property {Intro & Link} done
 * @property {Link} dead where to go if the link no longer works
 */

/**
 * The page behind a link in a mail. Only its button spends the token, since mail scanners open links too.
 * @param {HTMLElement} main
 * @param {Intro & MailedLink & Omit<import("./form.js").FormPlan, "submit">} plan
 */
export function showMailedLink(main, { path, done, dead, ...plan }) {
  const token = location.hash.slice(1);
  // A second link opened in this tab differs only in its fragment, which loads nothing.
  addEventListener("hashchange", () => location.hash !== `#${main.id}` && location.reload());
  if (!token) return showOutcome(main, words.deadLink, dead);

  /** @param {object} values */
  async function submit(values) {
    try {
      await request("POST", path, { ...values, token });
    } catch (error) {
      if (error instanceof ApiError && error.problem.reason === "dead_link") return showOutcome(main, words.deadLink, dead);
      throw error;
    }
    history.replaceState(null, "", location.pathname);
    await refreshNav();
    showOutcome(main, done, done);
  }

  showAuthPage(main, plan, form({ ...plan, submit }));
}
