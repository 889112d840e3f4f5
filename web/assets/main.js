// Picks the view for this page and draws it. Each view is loaded on demand.

import { drawPage } from "./ui/frame.js";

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

drawPage(async (main, path) => {
  for (const [pattern, load] of routes) {
    const match = pattern.exec(path);
    if (match) return (await load()).render(main, ...match.slice(1));
  }
  return (await import("./views/not-found.js")).render(main);
});
