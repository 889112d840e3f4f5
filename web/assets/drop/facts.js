// What anyone needs to check a draw.

import { el } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { currentUser, withReturn } from "../lib/session.js";
import { words } from "./messages.js";
import { Panel } from "./panel.js";

const pollMs = 5000;

/** @param {string} saleId */
export function drawFacts(saleId) {
  const { draw } = words;
  const path = `/sales/${saleId}/draw`;
  const panel = new Panel();
  const proof = el("a", { class: "button", href: `/api/v1${path}/proof`, download: true }, draw.proof);
  const signIn = el("a", { class: "button", href: withReturn("/sign-in"), hidden: true }, draw.signIn);
  const { soon, stop } = poll(path, pollMs, (/** @type {Draw} */ facts) => {
    panel.show(draw.factsTitle, draw.how, [
      [draw.entries, count(facts.entries)],
      [draw.beacon, facts.beacon || draw.noBeacon],
      [draw.beaconValue, facts.beacon && (facts.beacon_value || draw.notYet)],
      [draw.commitment, facts.commitment],
      [draw.entriesHash, facts.entries_hash],
    ]);
    panel.node.hidden = false;
    if (!facts.drawn_at) return;
    panel.node.append(proof);
    currentUser().then((user) => (signIn.hidden = Boolean(user)));
    stop();
  });
  soon();
  panel.node.hidden = true;
  panel.node.classList.add("small-print");
  return el("div", { class: "stack" }, signIn, panel.node);
}
