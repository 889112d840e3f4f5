// Entering a draw, and what came of it.

import { request, withRetries } from "../lib/api.js";
import { mailWaits } from "../lib/mail.js";
import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";
import { text } from "../messages.js";
import { isLive } from "../order/orders.js";
import { phaseOf, stateOf } from "../sale/state.js";
import { words } from "./messages.js";
import { optionName, Panel } from "./panel.js";

const retryMs = 3000;
const resultPollMs = 15_000;

export class DrawEntry {
  #panel = new Panel();
  node = this.#panel.node;
  #context;
  #path;
  #results;
  #drawn = false;
  /** @type {Entry | null | undefined} null for a shopper who has not entered */
  #entry;
  /** @type {boolean | undefined} */
  #won;

  /** @param {import("../sale/steps.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#path = `/sales/${context.saleId}/entries`;
    poll(`${this.#path}/current`, retryMs, (/** @type {Entry} */ entry) => (this.#entry = entry), {
      onGone: () => (this.#entry ??= null),
      unless: () => this.#entry !== undefined,
    }).soon();
    this.#results = poll("/orders", resultPollMs, this.#readResult.bind(this), {
      unless: () => !this.#drawn || saleStream(context.saleId).open,
    });
  }

  /** @param {Sale} sale */
  draw(sale) {
    const entry = this.#entry;
    const state = stateOf(sale);
    this.node.hidden = !entry && (entry === undefined || state === "ended");
    if (entry === undefined) return { label: text.sale.loading };
    if (entry === null) {
      this.#panel.show(words.draw.title, words.draw.invite);
      if (state !== "open") return { label: state === "upcoming" ? text.sale.notOpen : (text.sale.states[state] ?? "") };
      return { label: words.draw.enter, gated: true, run: this.#enter.bind(this) };
    }
    if (sale.drawn_at && !this.#drawn) this.#results.soon();
    this.#drawn = Boolean(sale.drawn_at);
    const [title, note] = this.#outcome(sale);
    this.#panel.show(title, note, [
      [words.draw.option, optionName(sale, entry.variant_id)],
      [words.draw.entry, entry.entry],
    ]);
    return { label: words.draw.enteredButton, final: true };
  }

  settle() {
    this.#won = true;
  }

  /** @param {Sale} sale */
  #outcome(sale) {
    const { draw } = words;
    if (phaseOf(sale) === "called_off") return [draw.calledOff, ""];
    if (!sale.drawn_at) return [draw.entered, mailWaits ? draw.pendingUnmailed : draw.pending];
    if (this.#won === undefined) return [draw.entered, draw.checking];
    const mayPassOn = mailWaits ? draw.mayPassOnUnmailed : draw.mayPassOn;
    return this.#won ? [draw.won, ""] : [draw.lost, sale.closed_at ? draw.over : mayPassOn];
  }

  /** @param {List<Order>} orders */
  #readResult({ data }) {
    const order = data.find(({ sale_id: id }) => id === this.#context.saleId);
    if (order && isLive(order)) this.#context.lookForOrder();
    else this.#won ||= Boolean(order);
  }

  /** @param {string} [pass] */
  async #enter(pass) {
    const body = { variant_id: this.#context.chooser.choice.variant_id, pass };
    this.#entry = await withRetries(() => request("POST", this.#path, body));
  }
}
