// What every page has at its top: navigation and the offline banner.

import { connection } from "../lib/api.js";
import { el, fill, find, setText } from "../lib/dom.js";
import { currentUser, forgetUser, sessionEnded, signOut, withReturn } from "../lib/session.js";
import { text } from "../messages.js";
import { showArrival } from "./arrival.js";
import { explain } from "./notice.js";

const banner = el("p", { class: "banner", role: "status" });

/** @param {HTMLElement} header */
export function mountHeader(header) {
  header.before(el("a", { class: "skip button", href: "#main" }, text.skipToContent));
  header.after(banner);
  if (sessionEnded.value) banner.after(el("p", { class: "banner", role: "alert" }, text.signedOut));
  sessionEnded.value = null;
  showArrival(banner);
  for (const source of [window, connection]) {
    source.addEventListener("offline", () => setText(banner, text.offline));
    source.addEventListener("online", () => setText(banner, ""));
  }
  return drawNav();
}

/** Draws the navigation again, for a page that has begun or ended a session. */
export function refreshNav() {
  forgetUser();
  return drawNav();
}

async function drawNav() {
  // On a failure, show the guest's links. A view that needs the user reports the error.
  const user = await currentUser().catch(() => null);
  const onclick = () => signOut().catch((error) => setText(banner, explain(error)));
  const nav = find(document, ".masthead nav");
  if (!user) return fill(nav, signInLink());
  const leave = el("button", { onclick, title: user.email ?? undefined }, text.signOut);
  const staff = user.role !== "shopper" && link("/admin", text.console);
  fill(nav, staff, link("/orders", text.myOrders), link("/account", text.account), leave);
}

/**
 * @param {string} href
 * @param {string} label
 */
function link(href, label) {
  return el("a", { href, "aria-current": href === location.pathname && "page" }, label);
}

function signInLink() {
  const node = link(withReturn("/sign-in"), text.signIn);
  node.dataset.signIn = "";
  return node;
}
