// The questions before steps that cannot be undone. Each states the consequence, and offers a milder step.

import { count } from "../../lib/format.js";
import { waitlisted } from "../../sale/state.js";
import { ask } from "../kit/dialog.js";
import { radios } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { linkButton } from "../kit/page.js";

/**
 * What closing the sale for good does to its people and its units.
 * @param {Live} live
 */
function consequences({ sale, joined, admitted }) {
  if (sale.mode === "draw" && !sale.drawn_at) {
    return `No winners are ever drawn, and the units go back to the product. Those who have entered (${count(joined)}) are told by mail.`;
  }
  const inLine = sale.state === "ended" ? 0 : waitlisted(sale) + (sale.mode === "queue" ? joined - admitted : 0);
  return [
    "The units left go back to the product, and held orders can still be paid.",
    sale.drawn_at && "A win that lapses or is cancelled no longer passes to the next in rank.",
    inLine > 0 && `Those who still wait (${count(inLine)}) lose their places${sale.mode === "queue" ? " and their wishes" : ""}.`,
    inLine > 0 && waitlisted(sale) > 0 && "Those on the waitlist are told by mail.",
  ].filter(Boolean).join(" ");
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
  const toWait = ["open", "sold_out"].includes(sale.state) ? "To stop it for a while, go back and pause it." : "";
  return ask({
    title: callsOff ? "Call this draw off?" : "End this sale now?",
    message: `It cannot be opened again. ${consequences(live)} ${toWait}`,
    fields: sale.state === "upcoming" ? [linkButton("Postpone it instead", `${path}/edit`)] : [],
    action: callsOff ? "Yes, call it off" : "Yes, end it",
    danger: true,
    submit: () => sendSurely("POST", `${path}/end`),
  });
}

/**
 * @param {string} path
 * @param {Live} live
 */
function askToEndEntries(path, live) {
  const drawing = `Nobody else can enter. Winners are drawn from the entries so far (${count(live.joined)}). Its units can no longer change. A draw with a beacon first waits for its value, which with drand takes a minute or so.`;
  /** @type {[string, string, string][]} */
  const choices = [
    ["draw/close", "Close the entries and draw now", drawing],
    ["end", "Call the draw off", consequences(live)],
  ];
  return ask({
    title: "End this draw now?",
    message: "Neither choice can be undone.",
    fields: [radios("How should it end?", "step", choices, "draw/close")],
    action: "Yes, end it",
    danger: true,
    submit: (values) => sendSurely("POST", `${path}/${values.text("step")}`),
  });
}

/** @param {string} path of a draw that was paused when its end came */
export function askToDrawLate(path) {
  return ask({
    title: "Resume, and make the draw?",
    message: "Its end has passed, so the entries close for good and the draw goes ahead.",
    fields: [linkButton("Set a later end first", `${path}/edit`)],
    action: "Yes, go ahead",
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
    draft ? "It can never be published, and its units go back to the product." : "It leaves the shop’s pages for good.",
    !draft && !closed && `${consequences(live)} To leave its page up, go back and use End sale.`,
    drawn && "Entrants can no longer see their result or download the proof.",
    !draft && "Its orders and its report are kept.",
  ];
  return ask({
    title: "Withdraw this sale?",
    message: message.filter(Boolean).join(" "),
    action: "Yes, withdraw it",
    danger: true,
    submit: () => sendSurely("DELETE", path),
  });
}
