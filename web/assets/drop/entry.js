// Entering a draw, and what came of it.

import { keptEntry } from "../draw/kept.js";
import { hasCode, request, withRetries } from "../lib/api.js";
import { getsNoMail } from "../lib/mail.js";
import { poll } from "../lib/poll.js";
import { saleStream } from "../lib/stream.js";
import { text } from "../messages.js";
import { isLive } from "../order/orders.js";
import { itemOf, phaseOf, stateOf } from "../sale/state.js";
import { taskButton } from "../ui/parts.js";
import { join } from "./join.js";
import { words } from "./messages.js";
import { optionName, Panel } from "./panel.js";

const retryMs = 3000;
const resultPollMs = 15_000;

export class DrawEntry {
  #panel = new Panel();
  node = this.#panel.node;
  #withdraw = taskButton("button", words.draw.withdraw, () => this.#quit());
  #kept;
  #context;
  #path;
  #lookup;
  #results;
  /** Whether the draw is made, and the units of the shopper's option have been given out. */
  #drawn = false;
  /** @type {Entry | null | undefined} null for a shopper who has not entered */
  #entry;
  /** @type {boolean | undefined} */
  #won;

  /** @param {import("../sale/steps.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#path = `/sales/${context.saleId}/entries`;
    this.#kept = keptEntry(context.saleId, context.user);
    this.node.append(this.#withdraw);
    this.#lookup = poll(`${this.#path}/current`, retryMs, (/** @type {Entry} */ entry) => (this.#entry = entry), {
      onGone: () => (this.#entry ??= null),
      unless: () => this.#entry !== undefined,
    });
    this.#lookup.soon();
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
    const isOpen = state !== "ended" && !sale.drawn_at;
    this.#withdraw.hidden = !entry || !isOpen;
    // The proof is checked against the entry as it stood while the shopper could still mend it.
    if (isOpen && this.#kept.value !== entry) this.#kept.value = entry;
    if (entry === null) {
      this.#panel.show(words.draw.title, words.draw.invite);
      if (phaseOf(sale) !== "entering") return { label: state === "upcoming" ? text.sale.notOpen : (text.sale.states[state] ?? "") };
      return { label: words.draw.enter, gated: true, run: this.#enter.bind(this) };
    }
    this.#context.chooser.choose(entry.variant_id);
    const drawn = Boolean(sale.drawn_at) && !isHandingOut(sale, entry);
    if (drawn && !this.#drawn) this.#results.soon();
    if (!drawn) this.#won ||= undefined;
    this.#drawn = drawn;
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
    if (phaseOf(sale) === "called_off") return [draw.calledOff, draw.nobodyWon];
    if (phaseOf(sale) === "paused" && !this.#drawn && !this.#won) return [draw.entered, draw.paused];
    if (!sale.drawn_at) return [draw.entered, getsNoMail(this.#context.user) ? draw.pendingUnmailed : draw.pending];
    if (this.#won === undefined) return [draw.entered, draw.checking];
    const mayPassOn = getsNoMail(this.#context.user) ? draw.mayPassOnUnmailed : draw.mayPassOn;
    return this.#won ? [draw.won, ""] : [draw.lost, sale.closed_at ? draw.over : mayPassOn];
  }

  /** @param {List<Order>} orders */
  #readResult({ data }) {
    const order = data.find(({ sale_id: id }) => id === this.#context.saleId);
    if (order && isLive(order)) this.#context.lookForOrder();
    else if (this.#drawn) this.#won ||= Boolean(order);
  }

  /** @param {string} [pass] */
  async #enter(pass) {
    const body = { variant_id: this.#context.chooser.choice.variant_id, pass };
    try {
      this.#entry = await join(this.#path, body, `${this.#path}/current`);
    } catch (error) {
      this.#lookup.soon();
      throw error;
    }
  }

  async #quit() {
    try {
      await withRetries(() => request("DELETE", `${this.#path}/current`));
    } catch (error) {
      if (!hasCode(error, "not_found")) return this.#context.refuse(error);
    }
    this.#lookup.stop();
    this.#entry = null;
  }
}

/**
 * Whether units of an entry's option still wait for their winners, so that having no order does not mean a loss.
 * @param {Sale} sale
 * @param {Entry} entry
 */
function isHandingOut(sale, entry) {
  const item = itemOf(sale, entry.variant_id);
  return Boolean(item?.stock && item.waiting);
}
