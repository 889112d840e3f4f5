import { fill } from "../lib/dom.js";
import { text } from "../messages.js";
import { emptyState, pageTitle } from "../ui/parts.js";

/** @param {HTMLElement} main */
export function render(main) {
  main.className = "";
  fill(main, emptyState(pageTitle(text.notFound.title), text.notFound.body));
}
