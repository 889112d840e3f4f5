// A sale's access codes.

import { read, request } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { count } from "../../lib/format.js";
import { shop } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input, wholeInput } from "../kit/fields.js";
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
  /** @type {PagedTable<AccessCode>} */
  const codes = new PagedTable(
    [
      ["Code", ({ code }) => el("code", {}, code)],
      ["Use", (code) => (code.used_by ? badge("used") : badge("on", code.single_use ? "Unused" : "Shared"))],
      ["Buys from", ({ opens_at: at }) => (at ? when(at, sale.time_zone) : "The start")],
      ["Actions", ({ code }) => button("Withdraw", () => withdraw(sale, code), "small"), "actions"],
    ],
    empty("This sale has no access codes."),
  );
  await codes.load(codesPath(sale));
  const actions = el(
    "div",
    { class: "row" },
    button("Make a shared code", () => makeShared(sale), "primary"),
    button("Make single-use codes", () => makeSingleUse(sale)),
    codes.rows.length > 0 && button("Download all", () => downloadAll(sale)),
  );
  const optional = "This sale does not ask for a code. To ask for one, edit the sale.";
  fill(main, saleTabs(sale), !sale.code_required && el("p", { class: "notice" }, optional), actions, codes.node);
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
  return ask({
    title,
    fields: [field, opens.node],
    action: "Create",
    async submit(values) {
      /** @type {List<AccessCode>} */
      const { data } = await request("POST", codesPath(sale), { ...bodyOf(values), opens_at: await opens.instant() });
      await goWithToast(data.length === 1 ? "Made 1 code." : `Made ${count(data.length)} codes.`);
    },
  });
}

/**
 * @param {Sale} sale
 * @param {string} code
 */
function withdraw(sale, code) {
  return ask({
    title: `Withdraw ${code}?`,
    message: "Nobody new can use it. Those who already have keep their access.",
    action: "Withdraw code",
    danger: true,
    submit: () => request("DELETE", `${codesPath(sale)}/${encodeURIComponent(code)}`).then(() => goWithToast("Code withdrawn.")),
  });
}

/** @param {Sale} sale */
async function downloadAll(sale) {
  const lines = ["\ufeffcode,single_use,used,opens_at"];
  let after = null;
  do {
    /** @type {List<AccessCode>} */
    const page = await readPage(`${codesPath(sale)}?limit=500`, after);
    lines.push(...page.data.map((code) => [cell(code.code), code.single_use, Boolean(code.used_by), code.opens_at].join(",")));
    after = page.next;
  } while (after);
  download("access-codes.csv", `${lines.join("\r\n")}\r\n`);
}

/**
 * Quotes text, with an apostrophe before what a spreadsheet would take for a formula, at whichever separator it splits.
 * @param {string} text
 */
const cell = (text) => `"${text.replace(/((?:^|[,;|\t\r\n])[ "]*)([-=+@＝＋－＠])/g, "$1'$2").replaceAll('"', '""')}"`;
