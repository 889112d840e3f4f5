// What staff and tokens have changed.

import { el, fill } from "../../lib/dom.js";
import { input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { common } from "../kit/messages.js";
import { empty, heading } from "../kit/page.js";
import { term } from "../kit/refusals.js";
import { PagedTable, readPage } from "../kit/table.js";
import { when } from "../kit/time.js";
import { describe } from "./changes.js";
import { people } from "./messages.js";

const words = people.log;

/** @param {string} name one that `seckill admin token` gives by default is translated */
const actorName = (name) => (name === "command line" ? term(name) : name);

/** @type {import("../kit/table.js").Column<LoggedAction>[]} */
const columns = [
  [words.change, change],
  [words.by, ({ actor, user_id: id }) => el("a", { class: "actor", href: `/admin/log?user_id=${id}` }, actorName(actor))],
  [words.when, ({ at }) => when(at), "number"],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q", "user_id", "about");
  const actions = new PagedTable(columns, empty(String(filters) ? words.noMatch : words.none));
  /** @type {Promise<List<User>>[]} */
  const [staff, tokens] = ["staff", "tokens"].map((list) => readPage(`/admin/${list}`, null));
  const [members, programs] = await Promise.all([staff, tokens, actions.load(`/admin/actions?${filters}`)]);
  const actors = new Map([...members.data, ...programs.data].map(({ id, email, name }) => [id, email ?? actorName(name)]));
  for (const { user_id: id, actor } of actions.rows) actors.set(id, actorName(actor));
  fill(
    main,
    heading(common.sections.log, { lead: words.lead }),
    filterForm(
      common.search,
      input(words.search, "q", { type: "search", value: query.get("q") ?? "" }),
      select(words.by, "user_id", [["", words.anyone], ...actors], { value: query.get("user_id") ?? "" }),
      select(words.about, "about", [["", words.anything], ...Object.entries(words.areas)], { value: query.get("about") ?? "" }),
    ),
    actions.node,
  );
}

/** @param {LoggedAction} action */
function change(action) {
  const { text, href } = describe(action);
  const request = `${action.method} ${action.path} ${action.body}`;
  return el("div", {}, el("a", { href }, text), el("details", { class: "sent" }, el("summary", {}, words.sent), el("code", {}, request)));
}
