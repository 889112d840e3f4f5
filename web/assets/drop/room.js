// The waiting room. The server keeps the place, so a reload only asks for it again.

import { pause, read, request, withRetries } from "../lib/api.js";
import { count, waitingTime } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { text } from "../messages.js";
import { stateOf } from "../sale/state.js";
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
  #path;
  #passes;
  #polling;
  #state = "";
  /** @type {Standing | null | undefined} null for a shopper who has not joined */
  #standing;

  /** @param {import("../sale/steps.js").Context} context */
  constructor({ saleId, passes }) {
    this.#path = `/sales/${saleId}/queue`;
    this.#passes = passes;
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
    const skipped = state === "ended" || this.#passes.untilPresale(sale) === 0;
    this.node.hidden = skipped || standing === undefined;
    this.node.classList.toggle("success", Boolean(standing?.pass) && standing?.stock === "available");
    if (skipped) return undefined;
    if (standing === undefined) return { label: text.sale.loading };
    if (standing === null) {
      this.#panel.show(words.room.title, state === "upcoming" ? words.room.inviteEarly : words.room.inviteLate);
      return { label: words.room.join, run: () => this.#join() };
    }
    this.#show(standing);
    return standing.pass ? undefined : { label: words.room.waiting };
  }

  /** Gets a pass that meets the queue gate: by exchanging the current pass, or else from the waiting room's answer. */
  async prepare() {
    if (!this.#standing?.pass || this.#passes.meets("queue")) return;
    if (this.#passes.current) await withRetries(() => this.#passes.exchange({}));
    else this.#passes.current = await read(this.#path);
  }

  async #join() {
    this.#standing = await withRetries(() => request("POST", this.#path));
    this.#polling.soon();
  }

  /** @param {Standing} standing */
  #show({ pass, place, ahead, joined, stock, wait_seconds: seconds }) {
    const { room } = words;
    if (pass) return this.#panel.show(room.admitted, room.stock[stock] ?? room.hurry);
    if (place === null) return this.#panel.show(room.joined, room.random, [[room.joinedCount, count(joined)]]);
    this.#panel.show(room.joined, room.stock[stock] ?? room.kept, [
      [room.place, count(place)],
      [room.ahead, count(ahead ?? 0)],
      [room.wait, seconds === null ? room.paused : room.about(waitingTime(seconds * 1000))],
    ]);
  }
}
