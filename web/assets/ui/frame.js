// What every page of the shop has around its view.

import { find } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { skipSignIn } from "../lib/session.js";
import { footer } from "./footer.js";
import { mountHeader } from "./header.js";
import { failure } from "./notice.js";
import { replaceBrokenPictures } from "./pictures.js";
import { wordValidation } from "./validation.js";

/** @param {(main: HTMLElement, path: string) => Promise<void>} show draws the view */
export function drawPage(show) {
  // A page restored by the Back button could show the orders of someone who has signed out.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });
  const main = find(document, "main");
  document.documentElement.lang = language;
  replaceBrokenPictures();
  wordValidation();
  skipSignIn();
  mountHeader(find(document, ".masthead"));
  find(document, "footer").append(footer());
  if ("complete" in main.dataset) return;
  // A rendered page names its own path, since an exported copy may live anywhere.
  show(main, main.dataset.path ?? location.pathname).catch((error) => (main.querySelector("[data-panel]") ?? main).append(failure(error)));
}
