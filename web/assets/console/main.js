// Lets staff in, and draws the page that the path names. Each page is loaded on demand.

import { ApiError, hasCode } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { offerSignInHere, requireUser } from "../lib/session.js";
import { text } from "../messages.js";
import { failure } from "../ui/notice.js";
import { nameTab, pageTitle } from "../ui/parts.js";
import { can, loadContext } from "./kit/context.js";
import { common } from "./kit/messages.js";
import { mountShell } from "./kit/shell.js";
import { errorWords } from "./kit/refusals.js";
import { signInOverUnsaved } from "./kit/sign-in.js";
import { showPendingToast } from "./kit/toast.js";

/** @typedef {{default(main: HTMLElement, params: {id: string}): unknown}} Page */

/** @type {[path: string, least: Role, load: () => Promise<Page>][]} */
const routes = [
  ["", "read_only", () => import("./home/page.js")],
  ["/sales", "read_only", () => import("./sales/list.js")],
  ["/sales/new", "manager", () => import("./sales/edit.js")],
  ["/sales/{id}", "read_only", () => import("./live/page.js")],
  ["/sales/{id}/report", "read_only", () => import("./live/report.js")],
  ["/sales/{id}/edit", "manager", () => import("./sales/edit.js")],
  ["/sales/{id}/copy", "manager", () => import("./sales/copy.js")],
  ["/sales/{id}/preview", "read_only", () => import("./sales/preview.js")],
  ["/sales/{id}/codes", "manager", () => import("./sales/codes.js")],
  ["/products", "read_only", () => import("./products/list.js")],
  ["/products/new", "manager", () => import("./products/edit.js")],
  ["/products/{id}", "read_only", () => import("./products/edit.js")],
  ["/import", "manager", () => import("./products/import.js")],
  ["/orders", "read_only", () => import("./orders/list.js")],
  ["/sales/{id}/groups", "read_only", () => import("./orders/groups.js")],
  ["/orders/{id}", "read_only", () => import("./orders/detail.js")],
  ["/attention", "read_only", () => import("./attention/page.js")],
  ["/shoppers", "read_only", () => import("./people/shoppers.js")],
  ["/staff", "owner", () => import("./people/staff.js")],
  ["/tokens", "owner", () => import("./people/tokens.js")],
  ["/log", "owner", () => import("./people/log.js")],
  ["/webhooks", "manager", () => import("./webhooks/list.js")],
  ["/webhooks/{id}", "manager", () => import("./webhooks/detail.js")],
  ["/pages", "owner", () => import("./pages/list.js")],
  ["/pages/new", "owner", () => import("./pages/edit.js")],
  ["/pages/{id}/edit", "owner", () => import("./pages/edit.js")],
  ["/setup", "manager", () => import("./setup/page.js")],
  ["/settings", "owner", () => import("./settings/page.js")],
];

/** @param {HTMLElement} main */
async function show(main) {
  const user = await requireUser();
  if (!user) return;
  await loadContext(user);
  offerSignInHere(signInOverUnsaved);
  mountShell(find(document, ".masthead"));
  if (!can("read_only")) return turnAway(main, common.closed.staffOnly, common.closed.staffOnlyWhy);
  for (const [path, least, load] of routes) {
    const match = new RegExp(`^/admin${path.replace("{id}", "([\\w-]+)")}/?$`).exec(location.pathname);
    if (!match) continue;
    if (!can(least)) return turnAway(main, common.closed.role, common.closed.roleWhy);
    await (await load()).default(main, { id: match[1] });
    return showPendingToast();
  }
  notFound(main);
}

/** @param {HTMLElement} main */
function notFound(main) {
  turnAway(main, common.closed.notFound, common.closed.notFoundWhy);
}

/**
 * @param {HTMLElement} main
 * @param {string} title
 * @param {string} message
 */
function turnAway(main, title, message) {
  const [href, label] = can("read_only") ? ["/admin/sales", common.closed.toSales] : ["/", common.closed.toShop];
  fill(main, el("div", { class: "empty" }, pageTitle(title), el("p", {}, message), el("a", { class: "button primary", href }, label)));
}

/** @param {HTMLElement} main */
function askForTwoStep(main) {
  const way = el("a", { class: "button primary", href: "/account" }, common.closed.toAccount);
  fill(main, el("div", { class: "empty" }, pageTitle(common.closed.twoStep), el("p", {}, common.closed.twoStepWhy), way));
}

// A page restored by the Back button would show stale figures, or outlast a sign-out.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

document.documentElement.lang = language;
nameTab(text.console);
const main = find(document, "main");
show(main).catch((error) => {
  if (hasCode(error, "not_found")) notFound(main);
  else if (error instanceof ApiError && error.problem.reason === "two_step_needed") askForTwoStep(main);
  else if (hasCode(error, "forbidden")) fill(main, el("div", { class: "empty" }, pageTitle(common.closed.forbidden), el("p", {}, errorWords(error))));
  else main.append(failure(error));
});
