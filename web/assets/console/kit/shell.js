// What surrounds every page: the navigation and the offline banner.

import { connection } from "../../lib/api.js";
import { el, fill, find, setText } from "../../lib/dom.js";
import { signOut } from "../../lib/session.js";
import { text } from "../../messages.js";
import { languageSwitch } from "../../ui/language-switch.js";
import { attentionCount, watchAttention } from "../attention/count.js";
import { can, staff } from "./context.js";
import { common } from "./messages.js";
import { attempt, toastRegion } from "./toast.js";

/** @type {[label: string, href: string, least: Role, also?: string][]} */
const sections = [
  [common.sections.today, "/admin", "read_only", "/admin/"],
  [common.sections.sales, "/admin/sales", "read_only"],
  [common.sections.orders, "/admin/orders", "read_only"],
  [common.sections.attention, "/admin/attention", "read_only"],
  [common.sections.products, "/admin/products", "read_only", "/admin/import"],
  [common.sections.shoppers, "/admin/shoppers", "read_only"],
  [common.sections.webhooks, "/admin/webhooks", "manager"],
  [common.sections.staff, "/admin/staff", "owner"],
  [common.sections.tokens, "/admin/tokens", "owner"],
  [common.sections.log, "/admin/log", "owner"],
  [common.sections.pages, "/admin/pages", "owner"],
  [common.sections.setup, "/admin/setup", "manager"],
  [common.sections.settings, "/admin/settings", "owner"],
];

/** @param {HTMLElement} header */
export function mountShell(header) {
  const nav = find(header, "nav");
  const path = location.pathname;
  const links = sections
    .filter(([, , least]) => can(least))
    .map(([label, href, , also]) => el("a", { href, "aria-current": (path === href || path === also || (href !== "/admin" && path.startsWith(href))) && "page" }, label));
  links.find((link) => link.pathname === "/admin/attention")?.append(attentionCount());
  fill(
    nav,
    ...links,
    el("p", { class: "hint" }, staff.email),
    el("a", { href: "/" }, common.shell.viewShop),
    el("a", { href: "/account" }, text.account),
    el("button", { onclick: () => attempt(signOut) }, text.signOut),
    languageSwitch(),
  );
  nav.ariaLabel = text.console;
  const menu = el("button", { class: "button small menu", "aria-expanded": "false" }, common.shell.menu, attentionCount());
  menu.addEventListener("click", () => (menu.ariaExpanded = String(menu.ariaExpanded === "false")));
  nav.before(menu);
  header.prepend(el("a", { class: "skip button", href: "#main" }, text.skipToContent));
  header.after(offlineBanner(), toastRegion);
  if (can("read_only")) watchAttention();
}

function offlineBanner() {
  const banner = el("p", { class: "banner", role: "status" });
  connection.addEventListener("offline", () => setText(banner, common.shell.offline));
  connection.addEventListener("online", () => setText(banner, ""));
  return banner;
}
