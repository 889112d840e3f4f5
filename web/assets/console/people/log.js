// What staff and tokens have changed.

import { el, fill } from "../../lib/dom.js";
import { empty, heading } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";

/** @type {import("../kit/table.js").Column<LoggedAction>[]} */
const columns = [
  ["Change", change],
  ["By", ({ actor }) => actor],
  ["When", ({ at }) => when(at), "number"],
];

/** @param {HTMLElement} main */
export default async function (main) {
  const actions = new PagedTable(columns, empty("Nothing has been changed yet."));
  await actions.load("/admin/actions");
  fill(main, heading("Log", { lead: "Every change by staff and API tokens, newest first." }), actions.node);
}

/** @param {LoggedAction} action */
function change({ method, path, body }) {
  const request = el("code", {}, `${method} ${path.replace("/api/v1/admin", "")}`);
  const [page] = /\/admin\/(sales|orders|products)\/[\w-]+/.exec(path) ?? [];
  return el(
    "div",
    {},
    page ? el("a", { href: page }, request) : request,
    body && el("details", { class: "sent" }, el("summary", {}, "What was sent"), el("code", {}, body)),
  );
}
