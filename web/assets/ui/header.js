// What every page has at its top: navigation and the offline banner.

import { connection } from "../lib/api.js";
import { el, fill, find, setText } from "../lib/dom.js";
import { currentUser, signOut, withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { explain } from "./notice.js";

/** @param {HTMLElement} header */
export async function mountHeader(header) {
  const banner = el("p", { class: "banner", role: "status" });
  header.before(el("a", { class: "skip button", href: "#main" }, text.skipToContent));
  header.after(banner);
  for (const source of [window, connection]) {
    source.addEventListener("offline", () => setText(banner, text.offline));
    source.addEventListener("online", () => setText(banner, ""));
  }

  // A view that needs the shopper reports this failure itself.
  const user = await currentUser().catch(() => null);
  const onclick = () => signOut().catch((error) => setText(banner, explain(error)));
  const nav = find(header, "nav");
  if (user) fill(nav, link("/orders", text.myOrders), el("button", { onclick, title: user.email }, text.signOut));
  else fill(nav, link(withReturn("/sign-in"), text.signIn));
}

/**
 * @param {string} href
 * @param {string} label
 */
function link(href, label) {
  return el("a", { href, "aria-current": href === location.pathname && "page" }, label);
}
