// Finding and blocking shoppers.

import { el, fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { can, shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { sendSurely } from "../kit/once.js";
import { badge, empty, heading, linkButton, noted } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";

/** @param {User} shopper */
const nameOf = ({ email, subject, id }) => email ?? subject ?? `Shopper ${id}`;

/** @param {User} shopper */
function emailState({ email, email_verified: verified }) {
  if (!email) return "None";
  return verified ? "Confirmed" : "Not confirmed";
}

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q");
  /** @type {PagedTable<User>} */
  const shoppers = new PagedTable(
    [
      ["Shopper", (shopper) => noted(nameOf(shopper), shopper.subject && `Id on your site: ${shopper.subject}`)],
      ["Joined", (shopper) => when(shopper.created_at)],
      ["Email", emailState],
      ["Status", (shopper) => badge(shopper.blocked ? "blocked" : "active")],
      ["Actions", actions, "actions"],
    ],
    empty(filters.has("q") ? "No shopper’s email starts like that." : "Nobody has signed up yet."),
  );

  /** @param {User} shopper */
  function actions(shopper) {
    const change = shopper.blocked
      ? changeButton(shoppers, "Unblock", () => sendSurely("POST", `/admin/shoppers/${shopper.id}/unblock`), "They can sign in again.")
      : changeButton(shoppers, "Block", () => block(shopper), "They are blocked.", "small danger");
    return el("div", { class: "row" }, linkButton("See orders", `/admin/orders?user_id=${shopper.id}`, "small"), can("manager") && change);
  }

  await shoppers.load(`/admin/shoppers?${filters}`);
  const placeholder = (shop.sign_in_url || !shop.sign_up) && "Or their id on your site";
  const search = input("Email starts with", "q", { type: "search", placeholder, value: query.get("q") ?? "" });
  fill(main, heading("Shoppers"), filterForm("Search", search), shoppers.node);
}

/** @param {User} shopper */
function block(shopper) {
  return ask({
    title: `Block ${nameOf(shopper)}?`,
    message: "They are signed out, and cannot sign in until you unblock them. Their orders stay as they are.",
    action: "Yes, block",
    danger: true,
    submit: () => sendSurely("POST", `/admin/shoppers/${shopper.id}/block`),
  });
}
