// The questions before steps that cannot be undone. Each states the consequence, and offers a milder step.

import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { ask } from "../kit/dialog.js";
import { radios } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { linkButton } from "../kit/page.js";
import { words } from "./messages.js";

/**
 * What closing the sale for good does to its people and its units.
 * @param {Live} live
 */
function consequences({ sale, joined, admitted }) {
  if (sale.mode === "draw" && !sale.drawn_at) {
    return words.endings.noWinners(count(joined));
  }
  const inLine = sale.state === "ended" ? 0 : waitlisted(sale) + (sale.mode === "queue" ? joined - admitted : 0);
  return common.sentences(
    words.endings.unitsGoBack,
    sale.drawn_at && words.endings.noPassingOn,
    inLine > 0 && (sale.mode === "queue" ? words.endings.loseWishes : words.endings.losePlaces)(count(inLine)),
    inLine > 0 && waitlisted(sale) > 0 && words.endings.waitlistTold,
  );
}

/**
 * @param {string} path
 * @param {Live} live
 */
export function askToEnd(path, live) {
  const { sale, joined } = live;
  const callsOff = sale.mode === "draw" && !sale.drawn_at;
  const canDrawNow = joined > 0 && (sale.paused || ["open", "sold_out"].includes(sale.state));
  if (callsOff && canDrawNow) return askToEndEntries(path, live);
  const toWait = ["open", "sold_out"].includes(sale.state) ? words.endings.pauseInstead : "";
  return ask({
    title: callsOff ? words.endings.callOffTitle : words.endings.endTitle,
    message: common.sentences(words.endings.final, consequences(live), toWait),
    fields: sale.state === "upcoming" ? [linkButton(words.endings.postpone, `${path}/edit`)] : [],
    action: callsOff ? words.endings.confirmCallOff : words.endings.confirmEnd,
    danger: true,
    submit: () => sendSurely("POST", `${path}/end`),
  });
}

/**
 * @param {string} path
 * @param {Live} live
 */
function askToEndEntries(path, live) {
  const drawing = words.endings.drawing(count(live.joined));
  /** @type {[string, string, string][]} */
  const choices = [
    ["draw/close", words.endings.drawNow, drawing],
    ["end", words.endings.callOff, consequences(live)],
  ];
  return ask({
    title: words.endings.endDrawTitle,
    message: words.endings.neitherUndone,
    fields: [radios(words.endings.how, "step", choices, "draw/close")],
    action: words.endings.confirmEnd,
    danger: true,
    submit: (values) => sendSurely("POST", `${path}/${values.text("step")}`),
  });
}

/** @param {string} path of a draw that was paused when its end came */
export function askToDrawLate(path) {
  return ask({
    title: words.endings.lateTitle,
    message: words.endings.lateMessage,
    fields: [linkButton(words.endings.laterEnd, `${path}/edit`)],
    action: words.endings.goAhead,
    submit: () => sendSurely("POST", `${path}/resume`),
  });
}

/**
 * @param {string} path
 * @param {Live} live
 */
export function askToWithdraw(path, live) {
  const { draft, closed_at: closed, drawn_at: drawn } = live.sale;
  const message = [
    draft ? words.endings.draftGoes : words.endings.leavesShop,
    !draft && !closed && common.sentences(consequences(live), words.endings.endInstead),
    drawn && words.endings.noResults,
    !draft && words.endings.ordersKept,
  ];
  return ask({
    title: words.endings.withdrawTitle,
    message: common.sentences(...message),
    action: words.endings.confirmWithdraw,
    danger: true,
    submit: () => sendSurely("DELETE", path),
  });
}
