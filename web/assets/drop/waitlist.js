// The waitlist. An offer is a held order, which the page shows like any other.

import { hasCode, request, withRetries } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { getsNoMail } from "../lib/mail.js";
import { poll } from "../lib/poll.js";
import { itemOf, stateOf, unitsFree } from "../sale/state.js";
import { taskButton } from "../ui/parts.js";
import { join } from "./join.js";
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
  /** @type {import("../sale/bar.js").BarState | undefined} */
  standing;
  #leave = taskButton("button", words.waitlist.leave, () => this.#quit());
  #keep = el("button", { class: "button", onclick: () => this.#chooseOwn() }, words.waitlist.keep);
  #context;
  #path;
  #polling;
  /** @type {WaitlistPlace | null} */
  #place = null;

  /** @param {import("../sale/steps.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#path = `/sales/${context.saleId}/waitlist`;
    this.node.append(this.#keep, this.#leave);
    this.#polling = poll(this.#path, pollInterval, (place) => this.#setPlace(place), {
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
    const { items, choice } = this.#context.chooser;
    const chosen = choice.variant_id;
    const place = this.#place;
    const selling = ["open", "sold_out"].includes(state) || this.#context.passes.untilPresale(sale) === 0;
    const soldOut = selling && unitsFree(items) === 0;
    this.standing = place && state !== "ended" ? [waitlist.place, count(place.ahead + 1)] : undefined;
    const costsPlace = Boolean(place && chosen) && selling && !soldOut && place?.variant_id !== chosen;
    this.node.hidden = !place && !(soldOut && sale.waitlist);
    this.#leave.hidden = !place || state === "ended";
    this.#keep.hidden = !costsPlace || itemOf(sale, chosen)?.product_id !== itemOf(sale, place?.variant_id ?? "")?.product_id;
    if (!place) {
      const waiting = items.reduce((sum, item) => sum + item.waiting, 0);
      this.#panel.show(waitlist.title, waitlist.invite, [[waitlist.count, count(waiting)]]);
      return this.node.hidden ? undefined : { label: waitlist.join, gated: true, run: this.#join.bind(this) };
    }
    if (state === "ended") return void this.#panel.show(waitlist.title, waitlist.over);
    const offer = getsNoMail(this.#context.user) ? waitlist.offerUnmailed : waitlist.offer;
    this.#panel.show(waitlist.joined, costsPlace ? waitlist.costsPlace : offer, [
      [waitlist.option, optionName(sale, place.variant_id)],
      [waitlist.place, count(place.ahead + 1)],
    ]);
    return soldOut ? { label: items.some((item) => item.variant_id === place.variant_id) ? waitlist.waiting : waitlist.elsewhere } : undefined;
  }

  /** @param {WaitlistPlace} place */
  #setPlace(place) {
    const isNew = place.variant_id !== this.#place?.variant_id;
    this.#place = place;
    if (isNew) this.#chooseOwn();
  }

  #chooseOwn() {
    if (this.#place) this.#context.chooser.choose(this.#place.variant_id);
  }

  settle() {
    this.#place = null;
    this.#polling.soon();
  }

  /** @param {string} [pass] */
  async #join(pass) {
    const body = { variant_id: this.#context.chooser.choice.variant_id, pass };
    try {
      this.#setPlace(await join(this.#path, body));
    } finally {
      this.#polling.soon();
    }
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
