import { fill } from "../lib/dom.js";
import { text } from "../messages.js";
import { deadEnd, pageTitle } from "../ui/parts.js";

/** @param {HTMLElement} main */
export function render(main) {
  main.className = "";
  fill(main, deadEnd(pageTitle(text.notFound.title), text.notFound.body));
}
