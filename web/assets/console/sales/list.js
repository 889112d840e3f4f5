// Every sale, grouped by where it stands. Each group is a list of its own, so a week of slots hides nothing that is on now.

import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { showFieldError } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { empty, heading, linkButton } from "../kit/page.js";
import { modeNames } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { saleColumns } from "./columns.js";
import { firstSteps } from "./first-steps.js";
import { words } from "./messages.js";

/** @type {[stage: string, title: string][]} */
const stages = [
  ["running", words.list.running],
  ["upcoming", words.list.upcoming],
  ["draft", words.list.drafts],
  ["over", words.list.over],
  ["withdrawn", words.list.withdrawn],
];
/** A sale comes with all its items, so a page holds few. */
const pageSize = 20;

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q", "mode", "from", "to");
  const chosen = query.get("stage");
  const form = searchForm();
  form.classList.add("sale-filters");
  const top = heading(common.sections.sales, { actions: [can("manager") && linkButton(words.newSale, "/admin/sales/new", "primary")] });
  fill(main, top, form);

  /** @param {[stage: string, title: string]} group */
  async function load([stage, title]) {
    const sales = new PagedTable(saleColumns, false);
    await sales.load(`/admin/sales?${filters}&limit=${pageSize}&${stage === "withdrawn" ? "archived=true" : `stage=${stage}`}`);
    sales.node.classList.remove("panel");
    return sales.rows.length > 0 && section(title, sales.node);
  }

  try {
    const wanted = stages.filter(([stage]) => (chosen ? stage === chosen : stage !== "withdrawn"));
    const panels = (await Promise.all(wanted.map(load))).filter(Boolean);
    if (panels.length) main.append(el("div", { class: "stack sale-groups" }, ...panels));
    else if (chosen || filters.size > 0) main.append(empty(words.list.noMatch, linkButton(words.list.showAll, "/admin/sales")));
    else main.append(can("manager") ? await firstSteps() : empty(words.list.none));
  } catch (error) {
    if (!showFieldError(form, error)) throw error;
  }
}

function searchForm() {
  const value = (/** @type {string} */ name) => query.get(name) ?? "";
  return filterForm(
    common.search,
    input(words.list.search, "q", { type: "search", value: value("q") }),
    select(words.list.stage, "stage", [["", words.list.current], ...stages], { value: value("stage") }),
    select(words.fields.mode, "mode", [["", common.any], ...Object.entries(modeNames)], { value: value("mode") }),
    input(words.list.from, "from", { type: "date", value: value("from") }),
    input(words.list.to, "to", { type: "date", value: value("to") }),
  );
}
