// The merchant's own pages.

import { el, fill } from "../../lib/dom.js";
import { shop } from "../kit/context.js";
import { common } from "../kit/messages.js";
import { empty, heading, linkButton } from "../kit/page.js";
import { table } from "../kit/table.js";
import { words } from "./messages.js";

/** @type {import("../kit/table.js").Column<Schemas["PageLink"]>[]} */
const columns = [
  [words.title, ({ slug, title }) => el("a", { href: `/admin/pages/${slug}/edit` }, title)],
  [words.address, ({ slug }) => `/pages/${slug}`],
  [words.atCheckout, (page) => (page.at_checkout ? common.yes : common.no)],
];

/** @param {HTMLElement} main */
export default function (main) {
  fill(
    main,
    heading(common.sections.pages, { lead: words.lead, actions: [linkButton(words.add, "/admin/pages/new", "primary")] }),
    el("div", { class: "panel listing" }, shop.pages.length > 0 ? table(columns, shop.pages) : empty(words.none)),
  );
}
