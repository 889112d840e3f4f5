import { el, fill } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { atShop } from "../lib/stage.js";
import { text } from "../messages.js";
import { picture } from "../ui/parts.js";

/**
 * Shows a product's main picture, with thumbnails if it has more than one.
 * @param {HTMLElement} gallery
 * @param {string[]} pictures
 * @param {string} [title]
 * @returns {(src: string) => void} shows another of them large
 */
export function mountGallery(gallery, pictures, title = "") {
  const large = picture(pictures[0]);
  const thumbnails = pictures.map((src, i) =>
    el("button", { "aria-label": text.sale.picture(count(i + 1)), onclick: () => show(src) }, picture(src)),
  );

  /** @param {string} src */
  function show(src) {
    Object.assign(large, { src: atShop(src), alt: title });
    thumbnails.forEach((button, i) => (button.ariaPressed = String(pictures[i] === src)));
  }

  if (pictures.length > 0) show(pictures[0]);
  fill(gallery, large, pictures.length > 1 && el("div", { class: "thumbnails" }, ...thumbnails));
  return show;
}
