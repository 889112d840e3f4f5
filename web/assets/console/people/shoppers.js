// Finding and blocking shoppers.

import { el, fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { can, shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { common } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { badge, empty, heading, linkButton, noted } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { people } from "./messages.js";

const words = people.shoppers;

/** @param {User} shopper */
const nameOf = ({ email, subject, id }) => email ?? subject ?? words.numbered(id);

/** @param {User} shopper */
function emailState({ email, email_verified: verified }) {
  if (!email) return common.none;
  return verified ? words.confirmed : words.notConfirmed;
}

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q");
  /** @type {PagedTable<User>} */
  const shoppers = new PagedTable(
    [
      [words.shopper, (shopper) => noted(nameOf(shopper), shopper.subject && words.outsideId(shopper.subject))],
      [words.joined, (shopper) => when(shopper.created_at)],
      [words.email, emailState],
      [common.status, (shopper) => badge(shopper.blocked ? "blocked" : "active")],
      [common.actions, actions, "actions"],
    ],
    empty(filters.has("q") ? words.noMatch : words.none),
  );

  /** @param {User} shopper */
  function actions(shopper) {
    const change = shopper.blocked
      ? changeButton(shoppers, words.unblock, () => sendSurely("POST", `/admin/shoppers/${shopper.id}/unblock`), words.unblocked)
      : changeButton(shoppers, words.block, () => block(shopper), words.blocked, "small danger");
    return el("div", { class: "row" }, linkButton(words.seeOrders, `/admin/orders?user_id=${shopper.id}`, "small"), can("manager") && change);
  }

  await shoppers.load(`/admin/shoppers?${filters}`);
  const placeholder = (shop.sign_in_url || !shop.sign_up) && words.orOutsideId;
  const search = input(words.search, "q", { type: "search", placeholder, value: query.get("q") ?? "" });
  fill(main, heading(common.sections.shoppers), filterForm(common.search, search), shoppers.node);
}

/** @param {User} shopper */
function block(shopper) {
  return ask({
    title: words.blockTitle(nameOf(shopper)),
    message: words.blockMessage,
    action: words.blockAction,
    danger: true,
    submit: () => sendSurely("POST", `/admin/shoppers/${shopper.id}/block`),
  });
}
