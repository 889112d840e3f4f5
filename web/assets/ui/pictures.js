// An imported picture stays at its own address, which may stop answering.

import { stage } from "../lib/stage.js";

/** The style sheet draws the placeholder behind this. */
const blank = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

/** Puts a placeholder in place of each picture that has failed to load, or later does. */
export function replaceBrokenPictures() {
  stage.top.addEventListener("error", ({ target }) => target instanceof HTMLImageElement && replace(target), true);
  for (const image of stage.root.querySelectorAll("img")) if (image.complete && image.naturalWidth === 0) replace(image);
}

/** @param {HTMLImageElement} image */
function replace(image) {
  if (image.matches(".logo")) image.remove();
  else if (image.matches(".picture") && !image.src.startsWith("data:")) image.src = blank;
}
