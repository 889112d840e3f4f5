// The waitlist. An offer is a held order, which the page shows like any other.

import { hasCode, request, withRetries } from "../lib/api.js";
import { count } from "../lib/format.js";
import { mailWaits } from "../lib/mail.js";
import { poll } from "../lib/poll.js";
import { freeUnits, itemOf, stateOf } from "../sale/state.js";
import { taskButton } from "../ui/parts.js";
import { words } from "./messages.js";
import { optionName, Panel } from "./panel.js";

/** An offer comes by the live stream, so polling only keeps the place fresh. */
const nearPollMs = 5000;
const farPollMs = 30_000;
const nearPlaces = 20;

/** @param {WaitlistPlace} [place] */
const pollInterval = (place) => (place && place.ahead >= nearPlaces ? farPollMs : nearPollMs);

export class Waitlist {
  #panel = new Panel();
  node = this.#panel.node;
  #leave = taskButton("button", words.waitlist.leave, () => this.#quit());
  #context;
  #path;
  #polling;
  /** @type {WaitlistPlace | null} */
  #place = null;

  /** @param {import("../sale/steps.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#path = `/sales/${context.saleId}/waitlist`;
    this.node.append(this.#leave);
    this.#polling = poll(this.#path, pollInterval, (place) => (this.#place = place), {
      onGone: () => {
        if (this.#place) context.lookForOrder();
        this.#place = null;
      },
    });
    this.#polling.soon();
  }

  /** @param {Sale} sale */
  draw(sale) {
    const { waitlist } = words;
    const state = stateOf(sale);
    const chosen = this.#context.chooser.choice.variant_id;
    const place = state === "ended" ? null : this.#place;
    const joinable = sale.waitlist && ["open", "sold_out"].includes(state) && freeUnits(sale, chosen) === 0;
    this.node.hidden = !place && !joinable;
    this.#leave.hidden = !place;
    if (!place) {
      const waiting = itemOf(sale, chosen)?.waiting ?? 0;
      this.#panel.show(waitlist.title, waitlist.invite, [[waitlist.count, count(waiting)]]);
      return joinable ? { label: waitlist.join, gated: true, run: this.#join.bind(this) } : undefined;
    }
    this.#panel.show(waitlist.joined, mailWaits ? waitlist.offerUnmailed : waitlist.offer, [
      [waitlist.option, optionName(sale, place.variant_id)],
      [waitlist.place, count(place.ahead + 1)],
    ]);
    return joinable ? { label: place.variant_id === chosen ? waitlist.waiting : waitlist.elsewhere } : undefined;
  }

  settle() {
    this.#place = null;
    this.#polling.soon();
  }

  /** @param {string} [pass] */
  async #join(pass) {
    const body = { variant_id: this.#context.chooser.choice.variant_id, pass };
    this.#place = await withRetries(() => request("POST", this.#path, body));
    this.#polling.soon();
  }

  async #quit() {
    try {
      await withRetries(() => request("DELETE", this.#path));
    } catch (error) {
      if (!hasCode(error, "not_found")) return this.#context.refuse(error);
    }
    this.#polling.stop();
    this.#place = null;
  }
}
