// What a shopper is about to agree to, which stands directly above the button that does it.

import { el } from "../lib/dom.js";
import { amounts, describe, facts } from "../order/summary.js";
import { words } from "./messages.js";

/**
 * @param {Order} order
 * @param {CheckoutOptions["terms"]} terms
 * @param {boolean} [shipsElsewhere] whether the merchant's own checkout settles the delivery
 */
export function review(order, terms, shipsElsewhere) {
  // The terms open in another tab, so that the shopper keeps their place while the hold runs.
  const links = terms.flatMap(({ slug, title }, i) => [i > 0 && " · ", el("a", { href: `/pages/${slug}`, target: "_blank", dir: "auto" }, title)]);
  return el(
    "div",
    { class: "stack", role: "group", "aria-label": words.review.title },
    el("div", {}, el("strong", { dir: "auto" }, order.title), el("p", { class: "muted" }, ...describe(order))),
    facts(amounts(order, shipsElsewhere)),
    links.length > 0 && el("p", {}, words.review.terms, ...links),
  );
}
