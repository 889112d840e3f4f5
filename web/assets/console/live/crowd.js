// The people in a sale's waiting room or draw.

import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";
import { section, Slot } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input, wholeInput } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { button, details, linkButton } from "../kit/page.js";
import { when } from "../kit/time.js";

const drawMs = 2000;

/**
 * @param {Sale} sale
 * @param {() => void} onChange
 */
export function crowdPanel(sale, onChange) {
  if (sale.mode === "queue") return roomPanel(sale, onChange);
  return sale.mode === "draw" ? drawPanel(sale) : undefined;
}

/**
 * @param {Sale} sale
 * @param {() => void} onChange
 */
function roomPanel(sale, onChange) {
  const facts = new Slot();
  const change = button("Change the rate", async () => {
    await ask({
      title: "Admission rate",
      message: "Wishes are served in the order of places at any rate. A place without a wish reserves nothing, so at a fast door those people race for what is left.",
      fields: [wholeInput("People let in each second", "admit_per_second", { value: sale.admit_per_second })],
      action: "Set the rate",
      submit: (values) => sendSurely("PATCH", `/admin/sales/${sale.id}`, { admit_per_second: values.whole("admit_per_second") }),
    });
    onChange();
  });

  /** @param {Live} live */
  function draw({ sale: latest, joined, admitted }) {
    sale = latest;
    change.hidden = sale.state === "ended";
    /** @type {[string, string][]} */
    const pairs = [
      ["Joined", count(joined)],
      ["Let in", count(admitted)],
      [sale.state === "ended" ? "Never let in" : "Still waiting", count(Math.max(0, joined - admitted))],
      ["Rate", `${count(sale.admit_per_second)} a second`],
    ];
    facts.draw(pairs, () => details(pairs));
  }

  return { node: section("Waiting room", facts.node, can("manager") && change), draw };
}

/** @param {Sale} sale */
function drawPanel({ id }) {
  const [facts, alarm] = [new Slot(), new Slot()];
  /** @type {Draw | undefined} */
  let published;
  // This route is public, so it has nothing for a draft or a withdrawn sale.
  poll(`/sales/${id}/draw`, drawMs, (/** @type {Draw} */ latest) => (published = latest)).soon();
  const proof = linkButton("Download the proof", `/api/v1/sales/${id}/draw/proof`);
  proof.download = "draw.json";
  const enter = button("Enter the beacon’s value", () =>
    ask({
      title: "Make the draw?",
      message: `Copy the value of “${published?.beacon}” exactly. It decides the winners, and cannot be changed.`,
      fields: [input("Beacon’s value", "value", { required: true })],
      action: "Make the draw",
      danger: true,
      submit: (values) => sendSurely("POST", `/admin/sales/${id}/draw/beacon`, { value: values.text("value") }),
    }),
  );

  /** @param {Live} live */
  function draw({ sale, joined }) {
    const { beacon, beacon_value: value, entries_hash: closed } = published ?? {};
    const round = published?.drand?.round ? published.drand : undefined;
    const isDrand = beacon === "drand" && (!closed || Boolean(round));
    const waits = !(value || sale.drawn_at || sale.closed_at);
    enter.hidden = !(beacon && closed && waits) || isDrand;
    const need = closed ? "Needed now" : "Needed once entries close";
    const coming = round ? `Due ${when(round.due_at, sale.time_zone)}. The shop fetches it by itself` : "The shop fetches it a minute or so after entries close";
    proof.hidden = !sale.drawn_at || sale.archived;
    const unreachable = waits && round?.unreachable;
    const words = "drand cannot be reached, so the draw waits. The shop keeps trying. Check that its server can reach the internet.";
    alarm.draw([unreachable], () => unreachable && el("p", { class: "notice", "data-tone": "error", role: "status" }, words));
    const state = beacon && (value || (sale.closed_at ? "No longer needed" : isDrand ? coming : need));
    facts.draw([joined, beacon, round?.round, state, drawnWhen(sale)], () =>
      details([
        ["Entries", count(joined)],
        ["Beacon", beacon],
        ["Round", round && el("a", { class: "link", href: round.url, target: "_blank", rel: "noreferrer" }, String(round.round))],
        ["Its value", state],
        ["Drawn", drawnWhen(sale)],
      ]),
    );
  }

  return { node: section("Draw", alarm.node, facts.node, el("div", { class: "row" }, can("manager") && enter, proof)), draw };
}

/** @param {Sale} sale */
function drawnWhen({ drawn_at: at, time_zone: zone, closed_at: closed, paused }) {
  if (at) return when(at, zone) + (paused && !closed ? ". No unit is given out until you resume" : "");
  if (closed) return "Never: it was called off";
  return paused ? "Not until you resume" : "Not yet";
}
