import { el, find } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { text } from "../messages.js";
import { picture } from "../ui/parts.js";

/**
 * Adds thumbnails under the main picture, if there is more than one.
 * @param {HTMLElement} gallery
 * @param {string[]} pictures
 */
export function mountGallery(gallery, pictures) {
  if (pictures.length < 2) return;
  const large = find(gallery, ".picture");
  const thumbnails = pictures.map((src, i) =>
    el("button", { "aria-label": text.sale.picture(count(i + 1)), onclick: () => show(src) }, picture(src)),
  );

  /** @param {string} src */
  function show(src) {
    large.setAttribute("src", src);
    thumbnails.forEach((button, i) => (button.ariaPressed = String(pictures[i] === src)));
  }

  show(pictures[0]);
  gallery.append(el("div", { class: "thumbnails" }, ...thumbnails));
}
