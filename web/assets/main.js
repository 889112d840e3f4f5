// Picks the view for this page and draws it. Each view is loaded on demand.

import { find } from "./lib/dom.js";
import { language } from "./lib/language.js";
import { skipSignIn } from "./lib/session.js";
import { footer } from "./ui/footer.js";
import { mountHeader } from "./ui/header.js";
import { failure } from "./ui/notice.js";
import { replaceBrokenPictures } from "./ui/pictures.js";
import { wordValidation } from "./ui/validation.js";

/** @typedef {{render(main: HTMLElement, ...params: string[]): void | Promise<void>}} View */

/** @type {[RegExp, () => Promise<View>][]} */
const routes = [
  [/^\/$/, () => import("./views/list.js")],
  [/^\/sign-in$/, () => import("./views/sign-in.js")],
  [/^\/sign-up$/, () => import("./views/sign-up.js")],
  [/^\/forgot-password$/, () => import("./views/forgot-password.js")],
  [/^\/reset-password$/, () => import("./views/reset-password.js")],
  [/^\/confirm-email$/, () => import("./views/confirm-email.js")],
  [/^\/invitation$/, () => import("./views/invitation.js")],
  [/^\/account$/, () => import("./views/account.js")],
  [/^\/orders$/, () => import("./views/orders.js")],
  [/^\/orders\/([\w-]+)$/, () => import("./views/order.js")],
  [/^\/sales\/([\w-]+)$/, () => import("./views/sale.js")],
];

/** @param {HTMLElement} main */
async function show(main) {
  // A rendered page names its own path, since an exported copy may live anywhere.
  const path = main.dataset.path ?? location.pathname;
  for (const [pattern, load] of routes) {
    const match = pattern.exec(path);
    if (match) return (await load()).render(main, ...match.slice(1));
  }
  return (await import("./views/not-found.js")).render(main);
}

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
main.after(footer());
show(main).catch((error) => (main.querySelector("[data-panel]") ?? main).append(failure(error)));
