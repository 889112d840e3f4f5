// What anyone needs to check a draw.

import { changedParts, keepPromises, promisesOf } from "../draw/kept.js";
import { el, setText } from "../lib/dom.js";
import { count, dateTime } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { currentUser, withReturn } from "../lib/session.js";
import { atShop, stage } from "../lib/stage.js";
import { failure } from "../ui/notice.js";
import { words } from "./messages.js";
import { Panel } from "./panel.js";

const pollMs = 5000;

/** @param {string} saleId */
export function drawFacts(saleId) {
  const { draw } = words;
  const path = `/sales/${saleId}/draw`;
  const panel = new Panel();
  const proof = el("a", { class: "button", href: atShop(`/api/v1${path}/proof`), download: true }, draw.proof);
  const signIn = el("a", { class: "button", href: withReturn("/sign-in"), hidden: true }, draw.signIn);
  const round = el("a", { rel: "noreferrer", target: "_blank", hidden: true });
  const waits = el("p", { class: "notice", role: "status" });
  const alarm = el("p", { class: "notice", role: "alert", "data-tone": "error" });
  panel.node.append(round);
  const { soon, stop } = poll(path, pollMs, async (/** @type {Draw} */ facts) => {
    const { drand } = facts;
    const isNamed = Boolean(drand?.round);
    panel.show(draw.factsTitle, draw.how, [
      [draw.entries, count(facts.entries)],
      [draw.beacon, facts.beacon || draw.noBeacon],
      [draw.beaconValue, facts.beacon && (facts.beacon_value || draw.notYet)],
      [draw.dueAt, !facts.beacon_value && drand?.due_at && dateTime(drand.due_at)],
      [draw.commitment, facts.commitment],
      [draw.entriesHash, facts.entries_hash],
    ]);
    panel.node.hidden = false;
    round.hidden = !isNamed;
    round.href = drand?.url ?? "";
    setText(round, draw.round(String(drand?.round)));
    setText(waits, drand?.unreachable && !facts.beacon_value ? draw.unreachable : "");
    if (facts.drawn_at) stop();
    const user = await currentUser();
    setText(alarm, user && changedParts(keepPromises(facts, user), promisesOf(facts)).length ? draw.changed : "");
    if (!facts.drawn_at) return;
    signIn.hidden = Boolean(user) || !stage.signsIn;
    // A browser starts no worker from another origin, so the element leaves the check to the sale's own page.
    if (stage.embedded) panel.node.append(el("a", { class: "button", href: stage.page }, draw.checkThere), proof);
    else panel.node.append(await import("../draw/check.js").then(({ drawCheck }) => drawCheck(facts, user), failure), proof);
  });
  soon();
  panel.node.hidden = true;
  panel.node.classList.add("small-print");
  return el("div", { class: "stack" }, alarm, waits, signIn, panel.node);
}
