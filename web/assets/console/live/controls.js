// What a manager keeps at hand during a sale.

import { read } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { controlOf, select, wholeInput } from "../kit/fields.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { button, linkButton } from "../kit/page.js";
import { itemName } from "../kit/sale-tabs.js";
import { attempt, toast } from "../kit/toast.js";
import { askToExtend } from "../orders/holds.js";
import { askToAddItem } from "../sales/add-item.js";
import { askToDrawLate, askToEnd, askToWithdraw } from "./endings.js";
import { askForNotice } from "./notice.js";

/**
 * @param {() => Live} latest
 * @param {() => void} onChange
 */
export function saleControls(latest, onChange) {
  const path = `/admin/sales/${latest().sale.id}`;

  /**
   * @param {string} label
   * @param {(path: string, live: Live) => Promise<unknown>} task
   * @param {string} [look]
   */
  const control = (label, task, look) => button(label, () => task(path, latest()).then(onChange), look);

  const publish = linkButton("Preview and publish", `${path}/preview`, "primary");
  const pause = control("Pause", switchPause, "primary");
  const stock = control("Add stock", addStock);
  const variant = control("Add a variant", (_, { sale }) => askToAddItem(sale));
  const holds = control("Extend holds", extendHolds);
  const post = control("Post a notice", (_, { sale }) => askForNotice(sale));
  const end = control("End sale", askToEnd, "danger");
  const withdraw = control("Withdraw", askToWithdraw, "danger");

  function draw() {
    const { draft, paused, state, mode, closed_at: closed, drawn_at: drawn, archived } = latest().sale;
    setText(pause, paused ? "Resume" : "Pause");
    publish.hidden = !draft || Boolean(closed);
    // A draw gives its units out after its end.
    pause.hidden = draft || Boolean(closed) || (state === "ended" && mode !== "draw");
    // A draw's units are frozen from its end until it is made.
    stock.hidden = Boolean(closed) || (state === "ended" && mode === "draw" && !drawn);
    variant.hidden = Boolean(closed) || (state === "ended" && mode === "draw");
    holds.hidden = draft;
    post.hidden = archived;
    end.hidden = draft || Boolean(closed);
    withdraw.hidden = archived;
  }

  const offered = can("manager") ? [publish, pause, stock, variant, holds, post, end, withdraw] : [];
  return { node: el("div", { class: "row" }, ...offered), draw };
}

/**
 * @param {string} path
 * @param {Live} live
 */
async function switchPause(path, { sale }) {
  const isDraw = sale.mode === "draw";
  if (isDraw && sale.paused && sale.state === "ended" && !sale.drawn_at) return askToDrawLate(path);
  await sendSurely("POST", `${path}/${sale.paused ? "resume" : "pause"}`);
  const stopped = isDraw ? "Nobody can enter or win" : "Nobody can order";
  return toast(sale.paused ? "The sale goes on." : `${stopped} until you resume. Holds keep running.`);
}

/**
 * @param {string} path
 * @param {Live} live
 */
async function addStock(path, { sale }) {
  const item = select("Item", "variant_id", [], { required: true });
  const product = select("Product", "product_id", sale.products.map(({ id, title }) => [id, title]), { onchange: () => attempt(offerItems) });

  async function offerItems() {
    const id = controlOf(product).value;
    fill(controlOf(item)); // Until the answer comes, the last product's items must not be chosen.
    /** @type {Product} */
    const { variants } = await read(`/admin/products/${id}`);
    if (id !== controlOf(product).value) return;
    const spare = new Map(variants.map((variant) => [variant.id, count(variant.stock)]));
    const own = sale.items.filter(({ product_id: of }) => of === id);
    fill(controlOf(item), ...own.map((one) => el("option", { value: one.variant_id }, `${itemName(sale, one)} (${spare.get(one.variant_id)} spare)`)));
  }

  await offerItems();
  const send = postOnce(`${path}/stock-adjustments`);
  const moved = await ask({
    title: "Add stock",
    message: `The units come from the product’s spare stock. ${whoGetsThem(sale)}`,
    fields: [
      sale.products.length > 1 && product,
      item,
      wholeInput("Units", "delta", { inputmode: "text", hint: "A negative number takes units out of the sale." }),
    ],
    action: "Move the units",
    submit: (values) => send({ variant_id: values.text("variant_id"), delta: values.whole("delta") }),
  });
  if (moved) toast("The stock is changed.");
}

/** @param {Sale} sale */
function whoGetsThem(sale) {
  if (sale.drawn_at) return "They go to the next in rank, as held orders with a mail.";
  return waitlisted(sale) > 0 && sale.state !== "ended" ? "They go first to those on the waitlist, as held orders with a mail." : "";
}

/** @param {string} path */
async function extendHolds(path) {
  const answer = await askToExtend(path, "Extend every hold", "Each unpaid order keeps its units for this much longer.");
  if (answer) toast(answer.extended === undefined ? "Holds extended." : `Holds extended: ${count(answer.extended)}.`);
}
