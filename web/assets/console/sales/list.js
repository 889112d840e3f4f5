// Every sale, grouped by where it stands. Each group is a list of its own, so a week of slots hides nothing that is on now.

import { el, fill } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { input, select } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { showFieldError } from "../kit/form.js";
import { empty, heading, linkButton } from "../kit/page.js";
import { modeNames } from "../kit/sale-tabs.js";
import { PagedTable } from "../kit/table.js";
import { saleColumns } from "./columns.js";
import { firstSteps } from "./first-steps.js";

/** @type {[stage: string, title: string][]} */
const stages = [
  ["running", "On now"],
  ["upcoming", "Upcoming"],
  ["draft", "Drafts"],
  ["over", "Over"],
  ["withdrawn", "Withdrawn"],
];
/** A sale comes with all its items, so a page holds few. */
const pageSize = 20;

/** @param {HTMLElement} main */
export default async function (main) {
  const filters = filtersOf("q", "mode", "from", "to");
  const chosen = query.get("stage");
  const form = searchForm();
  form.classList.add("sale-filters");
  const top = heading("Sales", { actions: [can("manager") && linkButton("New sale", "/admin/sales/new", "primary")] });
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
    else if (chosen || filters.size > 0) main.append(empty("No sale matches that.", linkButton("Show all", "/admin/sales")));
    else main.append(can("manager") ? await firstSteps() : empty("There are no sales yet."));
  } catch (error) {
    if (!showFieldError(form, error)) throw error;
  }
}

function searchForm() {
  const value = (/** @type {string} */ name) => query.get(name) ?? "";
  return filterForm(
    "Search",
    input("Title, product or SKU", "q", { type: "search", value: value("q") }),
    select("Stage", "stage", [["", "Current"], ...stages], { value: value("stage") }),
    select("Mode", "mode", [["", "Any"], ...Object.entries(modeNames)], { value: value("mode") }),
    input("From", "from", { type: "date", value: value("from") }),
    input("To", "to", { type: "date", value: value("to") }),
  );
}
