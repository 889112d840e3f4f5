// What a manager keeps at hand during a sale.

import { read, request } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { select, wholeInput } from "../kit/fields.js";
import { postOnce } from "../kit/once.js";
import { button, linkButton } from "../kit/page.js";
import { toast } from "../kit/toast.js";
import { askToExtend } from "../orders/holds.js";
import { itemName } from "./items.js";

/**
 * @param {() => Sale} latest
 * @param {() => void} onChange
 */
export function saleControls(latest, onChange) {
  const path = `/admin/sales/${latest().id}`;

  /**
   * @param {string} label
   * @param {(path: string, sale: Sale) => Promise<unknown>} task
   * @param {string} [look]
   */
  const control = (label, task, look) => button(label, () => task(path, latest()).then(onChange), look);

  const publish = linkButton("Preview and publish", `${path}/preview`, "primary");
  const pause = control("Pause", switchPause, "primary");
  const stock = control("Add stock", addStock);
  const holds = control("Extend holds", extendHolds);
  const end = control("End sale", endSale, "danger");
  const withdraw = control("Withdraw", withdrawSale, "danger");

  function draw() {
    const { draft, paused, state, closed_at: closed, archived } = latest();
    setText(pause, paused ? "Resume" : "Pause");
    publish.hidden = !draft || Boolean(closed);
    pause.hidden = draft || state === "ended";
    stock.hidden = Boolean(closed);
    holds.hidden = draft;
    end.hidden = draft || Boolean(closed);
    withdraw.hidden = archived;
  }

  const offered = can("manager") ? [publish, pause, stock, holds, end, withdraw] : [];
  return { node: el("div", { class: "row" }, ...offered), draw };
}

/**
 * @param {string} path
 * @param {Sale} sale
 */
async function switchPause(path, { paused }) {
  await request("POST", `${path}/${paused ? "resume" : "pause"}`);
  toast(paused ? "The sale goes on." : "Nobody can order until you resume. Holds keep running.");
}

/**
 * @param {string} path
 * @param {Sale} sale
 */
async function addStock(path, sale) {
  /** @type {Product} */
  const { variants } = await read(`/admin/products/${sale.product_id}`);
  const spare = new Map(variants.map(({ id, stock }) => [id, count(stock)]));
  /** @type {[string, string][]} */
  const choices = sale.items.map((item) => [item.variant_id, `${itemName(sale, item)} (${spare.get(item.variant_id)} spare)`]);
  const send = postOnce(`${path}/stock-adjustments`);
  const moved = await ask({
    title: "Add stock",
    message: "The units come from the product’s spare stock.",
    fields: [
      select("Item", "variant_id", choices),
      wholeInput("Units", "delta", { inputmode: "text", hint: "A negative number takes units out of the sale." }),
    ],
    action: "Move the units",
    submit: (values) => send({ variant_id: values.text("variant_id"), delta: values.whole("delta") }),
  });
  if (moved) toast("The stock is changed.");
}

/** @param {string} path */
async function extendHolds(path) {
  const answer = await askToExtend(path, "Extend every hold", "Each unpaid order keeps its units for this much longer.");
  if (answer) toast(`Holds extended: ${count(answer.extended)}.`);
}

/** @param {string} path */
function endSale(path) {
  return ask({
    title: "End this sale now?",
    message: "It cannot be opened again. The units left go back to the product, and held orders can still be paid.",
    action: "Yes, end it",
    danger: true,
    submit: () => request("POST", `${path}/end`),
  });
}

/** @param {string} path */
function withdrawSale(path) {
  return ask({
    title: "Withdraw this sale?",
    message: "It ends for good and leaves the shop’s pages. Its orders and its report are kept.",
    action: "Yes, withdraw it",
    danger: true,
    submit: () => request("DELETE", path),
  });
}
