// What surrounds every page: the navigation and the offline banner.

import { connection } from "../../lib/api.js";
import { el, fill, find, setText } from "../../lib/dom.js";
import { signOut } from "../../lib/session.js";
import { attentionCount, watchAttention } from "../attention/count.js";
import { can, staff } from "./context.js";
import { attempt, toastRegion } from "./toast.js";

/** @type {[label: string, href: string, least: Role, also?: string][]} */
const sections = [
  ["Today", "/admin", "read_only", "/admin/"],
  ["Sales", "/admin/sales", "read_only"],
  ["Orders", "/admin/orders", "read_only"],
  ["Attention", "/admin/attention", "read_only"],
  ["Products", "/admin/products", "read_only", "/admin/import"],
  ["Shoppers", "/admin/shoppers", "read_only"],
  ["Webhooks", "/admin/webhooks", "manager"],
  ["Staff", "/admin/staff", "owner"],
  ["API tokens", "/admin/tokens", "owner"],
  ["Log", "/admin/log", "owner"],
  ["Settings", "/admin/settings", "owner"],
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
    el("a", { href: "/" }, "View shop"),
    el("a", { href: "/account" }, "Account"),
    el("button", { onclick: () => attempt(signOut) }, "Sign out"),
  );
  nav.ariaLabel = "Console";
  const menu = el("button", { class: "button small menu", "aria-expanded": "false" }, "Menu", attentionCount());
  menu.addEventListener("click", () => (menu.ariaExpanded = String(menu.ariaExpanded === "false")));
  nav.before(menu);
  header.prepend(el("a", { class: "skip button", href: "#main" }, "Skip to content"));
  header.after(offlineBanner(), toastRegion);
  if (can("read_only")) watchAttention();
}

function offlineBanner() {
  const banner = el("p", { class: "banner", role: "status" });
  connection.addEventListener("offline", () => setText(banner, "The shop cannot be reached. What you see may be out of date."));
  connection.addEventListener("online", () => setText(banner, ""));
  return banner;
}
