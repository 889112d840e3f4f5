// What a manager keeps at hand during a sale.

import { read } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { controlOf, select, wholeInput } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { postOnce, sendSurely } from "../kit/once.js";
import { button, linkButton } from "../kit/page.js";
import { itemName } from "../kit/sale-tabs.js";
import { attempt, toast } from "../kit/toast.js";
import { askToExtend } from "../orders/holds.js";
import { askToAddItem } from "../sales/add-item.js";
import { askToDrawLate, askToEnd, askToWithdraw } from "./endings.js";
import { words } from "./messages.js";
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

  const publish = linkButton(words.controls.publish, `${path}/preview`, "primary");
  const pause = control(words.controls.pause, switchPause, "primary");
  const stock = control(words.controls.addStock, addStock);
  const variant = control(words.controls.addVariant, (_, { sale }) => askToAddItem(sale));
  const holds = control(words.controls.extendHolds, extendHolds);
  const post = control(words.controls.postNotice, (_, { sale }) => askForNotice(sale));
  const end = control(words.controls.end, askToEnd, "danger");
  const withdraw = control(words.controls.withdraw, askToWithdraw, "danger");

  function draw() {
    const { draft, paused, state, mode, closed_at: closed, drawn_at: drawn, archived } = latest().sale;
    setText(pause, paused ? words.controls.resume : words.controls.pause);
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
  const stopped = isDraw ? words.controls.drawPaused : words.controls.salePaused;
  return toast(sale.paused ? words.controls.resumed : stopped);
}

/**
 * @param {string} path
 * @param {Live} live
 */
async function addStock(path, { sale }) {
  const item = select(words.figures.item, "variant_id", [], { required: true });
  const product = select(words.figures.product, "product_id", sale.products.map(({ id, title }) => [id, title]), { onchange: () => attempt(offerItems) });

  async function offerItems() {
    const id = controlOf(product).value;
    fill(controlOf(item)); // Until the answer comes, the last product's items must not be chosen.
    /** @type {Product} */
    const { variants } = await read(`/admin/products/${id}`);
    if (id !== controlOf(product).value) return;
    const spare = new Map(variants.map((variant) => [variant.id, variant.stock]));
    const own = sale.items.filter(({ product_id: of }) => of === id);
    fill(controlOf(item), ...own.map((one) => el("option", { value: one.variant_id }, words.controls.spare(itemName(sale, one), count(spare.get(one.variant_id) ?? 0)))));
  }

  await offerItems();
  const send = postOnce(`${path}/stock-adjustments`);
  const moved = await ask({
    title: words.controls.addStock,
    message: common.sentences(words.controls.fromSpare, whoGetsThem(sale)),
    fields: [
      sale.products.length > 1 && product,
      item,
      wholeInput(words.controls.units, "delta", { inputmode: "text", hint: words.controls.unitsHint }),
    ],
    action: words.controls.move,
    submit: (values) => send({ variant_id: values.text("variant_id"), delta: values.whole("delta") }),
  });
  if (moved) toast(words.controls.moved);
}

/** @param {Sale} sale */
function whoGetsThem(sale) {
  if (sale.drawn_at) return words.controls.toNextInRank;
  return waitlisted(sale) > 0 && sale.state !== "ended" ? words.controls.toWaitlist : "";
}

/** @param {string} path */
async function extendHolds(path) {
  const answer = await askToExtend(path, words.controls.extendTitle, words.controls.extendMessage);
  if (answer) toast(answer.extended === undefined ? words.controls.extended : words.controls.extendedCount(count(answer.extended)));
}
