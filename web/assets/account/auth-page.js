// The layout of the sign-in and sign-up pages, and of those behind a link in a mail.

import { ApiError, request, withRetries } from "../lib/api.js";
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
 * @property {import("../lib/dom.js").Child} [footer]
 */

/** @param {unknown} error */
const isDead = (error) => error instanceof ApiError && error.problem.reason === "dead_link";

/**
 * The page behind a link in a mail. Only its button spends the token, since mail scanners open links too.
 * @param {HTMLElement} main
 * @param {Link} dead where to go if the link no longer works
 * @param {(link: LinkPreview) => Intro & MailedLink & Omit<import("./form.js").FormPlan, "submit">} planFor
 */
export async function showMailedLink(main, dead, planFor) {
  const token = location.hash.slice(1);
  // A second link opened in this tab differs only in its fragment, which loads nothing.
  addEventListener("hashchange", () => location.hash !== `#${main.id}` && location.reload());

  /** @returns {Promise<LinkPreview | undefined>} */
  async function preview() {
    try {
      return await withRetries(() => request("POST", "/link-previews", { token }));
    } catch (error) {
      if (!isDead(error)) throw error;
    }
  }

  const link = token ? await preview() : undefined;
  if (!link) return showOutcome(main, words.deadLink, dead);
  const { path, done, footer, ...plan } = planFor(link);
  if (link.purpose === "confirmed") return showOutcome(main, done, done);

  /** @param {object} values */
  async function submit(values) {
    try {
      await request("POST", path, { ...values, token });
    } catch (error) {
      if (!isDead(error)) throw error;
      // An earlier press may have worked, and its answer been lost.
      if ((await preview())?.purpose !== "confirmed") return showOutcome(main, words.deadLink, dead);
    }
    history.replaceState(null, "", location.pathname);
    await refreshNav();
    showOutcome(main, done, done);
  }

  showAuthPage(main, plan, form({ ...plan, submit }), footer);
}
