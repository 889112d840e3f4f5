// A sale's access codes.

import { hasCode, read } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { count } from "../../lib/format.js";
import { shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input, wholeInput } from "../kit/fields.js";
import { filterForm, filtersOf, query } from "../kit/filters.js";
import { common } from "../kit/messages.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { badge, button, empty } from "../kit/page.js";
import { saleTabs } from "../kit/sale-tabs.js";
import { PagedTable, readPage } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { words } from "./messages.js";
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
      [words.codes.code, ({ code }) => el("code", {}, code)],
      [words.codes.use, useOf],
      [words.codes.buysFrom, (code) => buysFrom(sale, code)],
      [common.actions, (code) => button(words.codes.withdraw, () => withdraw(sale, code), "small"), "actions"],
    ],
    empty(filters.has("q") ? words.codes.noMatch : words.codes.none),
  );
  await codes.load(`${codesPath(sale)}?${filters}`);
  const mayHaveCodes = codes.rows.length > 0 || filters.has("q");
  const search = input(words.codes.search, "q", { type: "search", value: query.get("q") ?? "" });
  const actions = el(
    "div",
    { class: "row" },
    !sale.closed_at && button(words.codes.makeShared, () => makeShared(sale), "primary"),
    !sale.closed_at && button(words.codes.makeSingleUse, () => makeSingleUse(sale)),
    mayHaveCodes && button(words.codes.download, () => downloadAll(sale)),
  );
  const note = purposeOf(sale);
  fill(main, saleTabs(sale), note && el("p", { class: "notice" }, note), actions, mayHaveCodes && filterForm(common.search, search), codes.node);
}

/** @param {Sale} sale */
const canHavePresale = (sale) => sale.mode !== "draw" && (sale.draft || ["upcoming", "paused"].includes(sale.state));

/** @param {Sale} sale */
function purposeOf(sale) {
  if (sale.closed_at) return words.codes.closed;
  if (sale.code_required) return "";
  return canHavePresale(sale) ? words.codes.forPresale : words.codes.forNothing;
}

/** @param {AccessCode} code */
function useOf({ used_by: user, used_by_email: email, single_use: single }) {
  if (!user) return badge("on", single ? words.codes.unused : words.codes.shared);
  return el("span", {}, badge("used"), " ", el("a", { href: `/admin/orders?user_id=${user}` }, email ?? words.codes.shopper(user)));
}

/**
 * Every code works from the start, so a later time, which an edit of the start can leave behind, means nothing.
 * @param {Sale} sale
 * @param {AccessCode} code
 */
function buysFrom(sale, { opens_at: at }) {
  return at && sale.mode !== "draw" && Date.parse(at) < Date.parse(sale.starts_at) ? when(at, sale.time_zone) : words.codes.start;
}

/** @param {Sale} sale */
function makeShared(sale) {
  const field = input(words.codes.code, "code", { required: true, hint: words.codes.sharedHint });
  return make(sale, words.codes.sharedTitle, field, (values) => ({ code: values.text("code") }));
}

/** @param {Sale} sale */
function makeSingleUse(sale) {
  const field = wholeInput(words.codes.howMany, "count", { value: 100, hint: words.codes.howManyHint });
  return make(sale, words.codes.singleUseTitle, field, (values) => ({ count: values.whole("count") }));
}

/**
 * @param {Sale} sale
 * @param {string} title
 * @param {HTMLElement} field
 * @param {(values: import("../kit/form.js").Values) => object} bodyOf the request's fields, from the form
 */
function make(sale, title, field, bodyOf) {
  const zone = sale.time_zone || shop.time_zone;
  const opens = new TimeField(words.codes.presale, "opens_at", () => zone, { hint: words.codes.presaleHint(zone) });
  const post = postOnce(codesPath(sale));
  return ask({
    title,
    fields: [field, canHavePresale(sale) && opens.node],
    action: words.codes.create,
    async submit(values) {
      const { data } = /** @type {List<AccessCode>} */ (await post({ ...bodyOf(values), opens_at: await opens.instant() }));
      await goWithToast(data.length === 1 ? words.codes.madeOne : words.codes.made(count(data.length)));
    },
  });
}

/**
 * @param {Sale} sale
 * @param {AccessCode} code
 */
function withdraw(sale, { code, single_use: single }) {
  const advice = !single && !sale.closed_at && words.codes.leaked;
  return ask({
    title: words.codes.withdrawTitle(code),
    message: common.sentences(words.codes.withdrawal, advice),
    action: words.codes.withdrawAction,
    danger: true,
    async submit() {
      try {
        await sendSurely("DELETE", `${codesPath(sale)}/${encodeURIComponent(code)}`);
      } catch (error) {
        // A try whose answer was lost, or a colleague, has withdrawn it.
        if (!hasCode(error, "not_found")) throw error;
      }
      await goWithToast(words.codes.withdrawn);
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
