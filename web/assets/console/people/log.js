// What staff and tokens have changed.

import { el, fill } from "../../lib/dom.js";
import { input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { empty, heading, inWords } from "../kit/page.js";
import { PagedTable, readPage } from "../kit/table.js";
import { when } from "../kit/time.js";
import { describe } from "./changes.js";

/** @type {import("../kit/table.js").Column<LoggedAction>[]} */
const columns = [
  ["Change", change],
  ["By", ({ actor, user_id: id }) => el("a", { class: "actor", href: `/admin/log?user_id=${id}` }, actor)],
  ["When", ({ at }) => when(at), "number"],
];

/** @type {[string, string][]} */
const areas = ["sales", "products", "variants", "orders", "shoppers", "staff", "invitations", "tokens", "webhooks"].map((area) => [area, inWords(area)]);

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q", "user_id", "about");
  const actions = new PagedTable(columns, empty(String(filters) ? "No change matches." : "Nothing has been changed yet."));
  /** @type {Promise<List<User>>[]} */
  const [staff, tokens] = ["staff", "tokens"].map((list) => readPage(`/admin/${list}`, null));
  const [members, programs] = await Promise.all([staff, tokens, actions.load(`/admin/actions?${filters}`)]);
  const actors = new Map([...members.data, ...programs.data].map(({ id, email, name }) => [id, email ?? name]));
  for (const { user_id: id, actor } of actions.rows) actors.set(id, actor);
  fill(
    main,
    heading("Log", { lead: "Every change by staff and API tokens, newest first." }),
    filterForm(
      "Search",
      input("Name, email or order", "q", { type: "search", value: query.get("q") ?? "" }),
      select("By", "user_id", [["", "Anyone"], ...actors], { value: query.get("user_id") ?? "" }),
      select("About", "about", [["", "Anything"], ...areas], { value: query.get("about") ?? "" }),
    ),
    actions.node,
  );
}

/** @param {LoggedAction} action */
function change(action) {
  const { words, href } = describe(action);
  const request = `${action.method} ${action.path} ${action.body}`;
  return el("div", {}, el("a", { href }, words), el("details", { class: "sent" }, el("summary", {}, "What was sent"), el("code", {}, request)));
}
