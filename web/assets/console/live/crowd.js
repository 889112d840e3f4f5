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
import { words } from "./messages.js";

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
  const change = button(words.room.change, async () => {
    await ask({
      title: words.room.rateTitle,
      message: words.room.rateMessage,
      fields: [wholeInput(words.room.rateField, "admit_per_second", { value: sale.admit_per_second })],
      action: words.room.setRate,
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
      [words.room.joined, count(joined)],
      [words.room.letIn, count(admitted)],
      [sale.state === "ended" ? words.room.neverLetIn : words.room.waiting, count(Math.max(0, joined - admitted))],
      [words.room.rate, words.room.perSecond(count(sale.admit_per_second))],
    ];
    facts.draw(pairs, () => details(pairs));
  }

  return { node: section(words.room.title, facts.node, can("manager") && change), draw };
}

/** @param {Sale} sale */
function drawPanel({ id }) {
  const [facts, alarm] = [new Slot(), new Slot()];
  /** @type {Draw | undefined} */
  let published;
  // This route is public, so it has nothing for a draft or a withdrawn sale.
  poll(`/sales/${id}/draw`, drawMs, (/** @type {Draw} */ latest) => (published = latest)).soon();
  const proof = linkButton(words.draw.proof, `/api/v1/sales/${id}/draw/proof`);
  proof.download = "draw.json";
  const enter = button(words.draw.enter, () =>
    ask({
      title: words.draw.makeTitle,
      message: words.draw.makeMessage(published?.beacon ?? ""),
      fields: [input(words.draw.valueField, "value", { required: true })],
      action: words.draw.make,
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
    const need = closed ? words.draw.neededNow : words.draw.neededLater;
    const coming = round ? words.draw.due(when(round.due_at, sale.time_zone)) : words.draw.fetchedLater;
    proof.hidden = !sale.drawn_at || sale.archived;
    const unreachable = waits && round?.unreachable;
    const warning = words.draw.unreachable;
    alarm.draw([unreachable], () => unreachable && el("p", { class: "notice", "data-tone": "error", role: "status" }, warning));
    const state = beacon && (value || (sale.closed_at ? words.draw.notNeeded : isDrand ? coming : need));
    facts.draw([joined, beacon, round?.round, state, drawnWhen(sale)], () =>
      details([
        [words.draw.entries, count(joined)],
        [words.draw.beacon, beacon],
        [words.draw.round, round && el("a", { class: "link", href: round.url, target: "_blank", rel: "noreferrer" }, String(round.round))],
        [words.draw.value, state],
        [words.draw.drawn, drawnWhen(sale)],
      ]),
    );
  }

  return { node: section(words.draw.title, alarm.node, facts.node, el("div", { class: "row" }, can("manager") && enter, proof)), draw };
}

/** @param {Sale} sale */
function drawnWhen({ drawn_at: at, time_zone: zone, closed_at: closed, paused }) {
  if (at) return paused && !closed ? words.draw.drawnButPaused(when(at, zone)) : when(at, zone);
  if (closed) return words.draw.calledOff;
  return paused ? words.draw.paused : words.draw.notYet;
}
