// The front page's tabs and pages, which are links.

import { now } from "../lib/clock.js";
import { el } from "../lib/dom.js";
import { count, dayName, timeOfDay } from "../lib/format.js";
import { words } from "./messages.js";

/**
 * @param {FrontTab} tab
 * @param {number} page
 */
const addressOf = ({ id }, page) => `?tab=${id}&page=${page}`;

/** @param {FrontTab} tab */
export const titleOf = ({ id, starts_at: start }) => (start ? `${dayName(start, now())} ${timeOfDay(start)}` : words.sections[id]);

/**
 * @param {FrontTab[]} tabs
 * @param {FrontTab} [current]
 */
export function tabBar(tabs, current) {
  const links = tabs.map((tab) =>
    el(
      "a",
      // The opening view, which has what is open and the next slot, stands under the first tab.
      { href: tab.id === "open" ? "?" : addressOf(tab, 1), "aria-current": tab.id === current?.id && "page" },
      el("b", {}, tab.starts_at ? timeOfDay(tab.starts_at) : words.tabs[tab.id]),
      tab.starts_at && el("small", {}, dayName(tab.starts_at, now())),
    ),
  );
  return el("nav", { class: "front-tabs", "aria-label": words.byTime }, ...links);
}

/** @param {FrontSection} section */
export function pager({ tab, page, pages }) {
  /** @type {(to: number, label: string) => HTMLElement} */
  const link = (to, label) => (to >= 1 && to <= pages ? el("a", { class: "button", href: addressOf(tab, to) }, label) : el("span"));
  const position = el("span", { class: "hint" }, words.pageOf(count(page), count(pages)));
  return pages > 1 && el("p", { class: "front-pager" }, link(page - 1, words.previous), position, link(page + 1, words.next));
}
