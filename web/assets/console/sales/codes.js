// A sale's access codes.

import { hasCode, read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { count } from "../../lib/format.js";
import { shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input, wholeInput } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { badge, button, empty } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable, readPage } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { TimeField } from "./time-field.js";

/** @param {Sale} sale */
const codesPath = (sale) => `/admin/sales/${sale.id}/codes`;

/**
 * @param {HTMLElement} main
 * @param {{id: string}} params
 */
export default async function (main, { id }) {
  /** @type {Sale} */
  const sale = await read(`/admin/sales/${id}`);
  const filters = filtersOf("q");
  /** @type {PagedTable<AccessCode>} */
  const codes = new PagedTable(
    [
      ["Code", ({ code }) => el("code", {}, code)],
      ["Use", useOf],
      ["Buys from", (code) => buysFrom(sale, code)],
      ["Actions", (code) => button("Withdraw", () => withdraw(sale, code), "small"), "actions"],
    ],
    empty(filters.has("q") ? "No code starts like that, and no email of a shopper who used one." : "This sale has no access codes."),
  );
  await codes.load(`${codesPath(sale)}?${filters}`);
  const mayHaveCodes = codes.rows.length > 0 || filters.has("q");
  const search = input("Code or email starts with", "q", { type: "search", value: query.get("q") ?? "" });
  const actions = el(
    "div",
    { class: "row" },
    !sale.closed_at && button("Make a shared code", () => makeShared(sale), "primary"),
    !sale.closed_at && button("Make single-use codes", () => makeSingleUse(sale)),
    mayHaveCodes && button("Download all", () => downloadAll(sale)),
  );
  const note = purposeOf(sale);
  fill(main, saleTabs(sale), note && el("p", { class: "notice" }, note), actions, mayHaveCodes && filterForm("Search", search), codes.node);
}

/** @param {Sale} sale */
const canHavePresale = (sale) => sale.mode !== "draw" && (sale.draft || ["upcoming", "paused"].includes(sale.state));

/** @param {Sale} sale */
function purposeOf(sale) {
  if (sale.closed_at) return "This sale is closed, so its codes give nothing.";
  if (sale.code_required) return "";
  const presale = canHavePresale(sale) ? "A code with a presale time lets its holders buy before the start." : "A code gives nothing more.";
  return `Everyone can take part in this sale without a code. ${presale} Only to shut out those who have none, ask for a code under Edit.`;
}

/** @param {AccessCode} code */
function useOf({ used_by: user, used_by_email: email, single_use: single }) {
  if (!user) return badge("on", single ? "Unused" : "Shared");
  return el("span", {}, badge("used"), " ", el("a", { href: `/admin/orders?user_id=${user}` }, email ?? `Shopper ${user}`));
}

/**
 * Every code works from the start, so a later time, which an edit of the start can leave behind, means nothing.
 * @param {Sale} sale
 * @param {AccessCode} code
 */
function buysFrom(sale, { opens_at: at }) {
  return at && sale.mode !== "draw" && Date.parse(at) < Date.parse(sale.starts_at) ? when(at, sale.time_zone) : "The start";
}

/** @param {Sale} sale */
function makeShared(sale) {
  const field = input("Code", "code", { required: true, hint: "Anyone who knows it may use it. Case, spaces and dashes do not count." });
  return make(sale, "A shared code", field, (values) => ({ code: values.text("code") }));
}

/** @param {Sale} sale */
function makeSingleUse(sale) {
  const field = wholeInput("How many", "count", { value: 100, hint: "Up to 10,000 at once. Each is random, and for one shopper." });
  return make(sale, "Single-use codes", field, (values) => ({ count: values.whole("count") }));
}

/**
 * @param {Sale} sale
 * @param {string} title
 * @param {HTMLElement} field
 * @param {(values: import("../kit/form.js").Values) => object} bodyOf the request's fields, from the form
 */
function make(sale, title, field, bodyOf) {
  const zone = sale.time_zone || shop.time_zone;
  const opens = new TimeField("Presale from", "opens_at", () => zone, { hint: `Optional, in ${zone}. Holders may buy from then, before the start.` });
  const post = postOnce(codesPath(sale));
  return ask({
    title,
    fields: [field, canHavePresale(sale) && opens.node],
    action: "Create",
    async submit(values) {
      const { data } = /** @type {List<AccessCode>} */ (await post({ ...bodyOf(values), opens_at: await opens.instant() }));
      await goWithToast(data.length === 1 ? "Made 1 code." : `Made ${count(data.length)} codes.`);
    },
  });
}

/**
 * @param {Sale} sale
 * @param {AccessCode} code
 */
function withdraw(sale, { code, single_use: single }) {
  const advice = !single && !sale.closed_at && "If it has leaked, go back, make a new code and send it to the rightful holders first.";
  return ask({
    title: `Withdraw ${code}?`,
    message: `Nobody can use it again. Whoever has entered it but not bought loses access too, within 10 minutes, or 10 minutes into its presale. Orders and entries stay. ${advice || ""}`,
    action: "Withdraw code",
    danger: true,
    async submit() {
      try {
        await sendSurely("DELETE", `${codesPath(sale)}/${encodeURIComponent(code)}`);
      } catch (error) {
        // A try whose answer was lost, or a colleague, has withdrawn it.
        if (!hasCode(error, "not_found")) throw error;
      }
      await goWithToast("Code withdrawn.");
    },
  });
}

/** @param {Sale} sale */
async function downloadAll(sale) {
  const lines = ["\ufeffcode,single_use,used,opens_at,used_by_email"];
  let after = null;
  do {
    /** @type {List<AccessCode>} */
    const page = await readPage(`${codesPath(sale)}?limit=500`, after);
    for (const code of page.data) {
      lines.push([cell(code.code), code.single_use, Boolean(code.used_by), code.opens_at, cell(code.used_by_email ?? "")].join(","));
    }
    after = page.next;
  } while (after);
  download("access-codes.csv", `${lines.join("\r\n")}\r\n`);
}

/**
 * Quotes text, with an apostrophe before what a spreadsheet would take for a formula, at whichever separator it splits.
 * @param {string} text
 */
const cell = (text) => `"${text.replace(/((?:^|[,;|\t\r\n])[ "]*)([-=+@＝＋－＠])/g, "$1'$2").replaceAll('"', '""')}"`;
