// The narrow pages on the way in to an account.

import { ApiError, request } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { refreshNav } from "../ui/header.js";
import { pageTitle } from "../ui/parts.js";
import { form } from "./form.js";
import { words } from "./messages.js";

/** @typedef {{title: string, lead: string}} Intro */
/** @typedef {{label: string, href: string}} Way */

/**
 * @param {HTMLElement} main
 * @param {Intro} intro
 * @param {...import("../lib/dom.js").Child} children
 */
export function showDoorway(main, { title, lead }, ...children) {
  const intro = el("div", { class: "intro", tabindex: -1 }, pageTitle(title), el("p", {}, lead));
  fill(main, el("div", { class: "panel stack narrow" }, intro, ...children));
}

/**
 * Puts how it ended in place of a form, and has screen readers read that.
 * @param {HTMLElement} main
 * @param {Intro} intro
 * @param {Way} way
 */
export function showOutcome(main, intro, { label, href }) {
  showDoorway(main, intro, el("a", { class: "button primary", href }, label));
  find(main, ".intro").focus();
}

/**
 * @param {string} question
 * @param {Way} way
 */
export function otherWay(question, { label, href }) {
  return el("p", { class: "hint centred" }, `${question} `, el("a", { href }, label));
}

/**
 * @typedef {object} MailedLink
 * @property {string} path where the token is posted, with what was typed
 * @property {Intro & Way} done
 * @property {Way} dead where to go if the link no longer works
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
      if (error instanceof ApiError && error.problem.field === "token") return showOutcome(main, words.deadLink, dead);
      throw error;
    }
    history.replaceState(null, "", location.pathname);
    await refreshNav();
    showOutcome(main, done, done);
  }

  showDoorway(main, plan, form({ ...plan, submit }));
}
