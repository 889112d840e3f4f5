// The waiting room. The server keeps the place, so a reload only asks for it again.

import { pause, read, withRetries } from "../lib/api.js";
import { count, waitingTime } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { text } from "../messages.js";
import { hasStarted, stateOf } from "../sale/state.js";
import { taskButton } from "../ui/parts.js";
import { join } from "./join.js";
import { words } from "./messages.js";
import { Panel } from "./panel.js";

const fastestPollMs = 1000;
const idlePollMs = 10_000;
const slowestPollMs = 30_000;
/** Polling several times within the expected wait notices soon enough if staff raise the admission rate. */
const pollsPerWait = 4;

/** @param {Standing} [standing] */
function pollInterval(standing) {
  if (!standing) return fastestPollMs;
  if (standing.pass || standing.wait_seconds === null) return idlePollMs;
  return Math.min(slowestPollMs, Math.max(fastestPollMs, (standing.wait_seconds * 1000) / pollsPerWait));
}

export class WaitingRoom {
  #panel = new Panel();
  node = this.#panel.node;
  /** @type {import("../sale/bar.js").BarState | undefined} */
  standing;
  /** In a presale the form's button buys, so the room has one of its own. */
  #joinButton;
  #path;
  #passes;
  #polling;
  #state = "";
  /** @type {Standing | null | undefined} null for a shopper who has not joined */
  #standing;

  /** @param {import("../sale/steps.js").Context} context */
  constructor({ saleId, passes, refuse }) {
    this.#path = `/sales/${saleId}/queue`;
    this.#passes = passes;
    this.#joinButton = taskButton("button", words.room.join, () => this.#join().catch(refuse));
    this.node.classList.add("room");
    this.node.append(this.#joinButton);
    this.#polling = poll(this.#path, pollInterval, (standing) => (this.#standing = standing), {
      onGone: () => (this.#standing = null),
      unless: () => this.#state === "ended",
    });
    this.#polling.soon();
  }

  /** @param {Sale} sale */
  draw(sale) {
    const state = stateOf(sale);
    const standing = this.#standing;
    // The whole room sees a change at once, so each page waits a little before it asks.
    if (standing && state !== this.#state) pause(fastestPollMs).then(this.#polling.soon);
    this.#state = state;
    const inPresale = this.#passes.untilPresale(sale) === 0;
    const admitted = Boolean(standing?.pass) && hasStarted(sale);
    this.node.hidden = state === "ended" || standing === undefined;
    this.node.classList.toggle("success", admitted && state === "open");
    this.#joinButton.hidden = !inPresale || standing !== null;
    if (standing) this.#show(standing, sale);
    else this.#panel.show(words.room.title, inPresale ? words.room.invitePresale : invitation(sale));
    this.standing = undefined;
    if (admitted && state === "open") this.standing = ["", words.room.admitted];
    else if (!admitted && standing?.place && hasStarted(sale) && state !== "ended") this.standing = [words.room.place, count(standing.place)];
    if (state === "ended" || inPresale || admitted) return undefined;
    if (standing === undefined) return { label: text.sale.loading };
    return standing ? { label: words.room.waiting } : { label: words.room.join, run: () => this.#join() };
  }

  /** Gets a pass that meets the queue gate: by exchanging the current pass, or else from the waiting room's answer. */
  async prepare() {
    if (!this.#standing?.pass || this.#passes.meets("queue")) return;
    if (this.#passes.current) await withRetries(() => this.#passes.exchange({}));
    else this.#passes.current = await read(this.#path);
  }

  async #join() {
    try {
      this.#standing = await join(this.#path, undefined);
    } finally {
      this.#polling.soon();
    }
  }

  /**
   * @param {Standing} standing
   * @param {Sale} sale
   */
  #show({ pass, place, ahead, joined, stock, wait_seconds: seconds }, sale) {
    const { room } = words;
    if (place === null || !hasStarted(sale)) return this.#panel.show(room.joined, room.random, [[room.joinedCount, count(joined)]]);
    const state = stateOf(sale);
    // The sale's stream knows of a change of stock before the room's next answer does.
    const shortage = state === "sold_out" && room.stock[stock === "gone" ? "gone" : "held"];
    if (pass && shortage) return this.#panel.show(room.missed, shortage);
    if (pass) return state === "paused" ? this.#panel.show(room.letIn, room.keptInPause) : this.#panel.show(room.admitted, room.hurry);
    this.#panel.show(room.joined, shortage || room.kept, [
      [room.place, count(place)],
      [room.ahead, count(ahead ?? 0)],
      [room.wait, state === "paused" ? room.paused : seconds !== null && room.about(waitingTime(seconds * 1000))],
    ]);
  }
}

/** @param {Sale} sale */
function invitation(sale) {
  if (!hasStarted(sale)) return words.room.inviteEarly;
  return stateOf(sale) === "sold_out" ? words.room.inviteSoldOut : words.room.inviteLate;
}
