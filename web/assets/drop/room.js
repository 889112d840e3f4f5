// The waiting room. The server keeps the place and the wishes, so a reload only asks for them again.

import { ApiError, pause, read, withRetries } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { count, waitingTime } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { TabStorage } from "../lib/tab-storage.js";
import { text } from "../messages.js";
import { isLive } from "../order/orders.js";
import { hasStarted, stateOf } from "../sale/state.js";
import { taskButton } from "../ui/parts.js";
import { join } from "./join.js";
import { words } from "./messages.js";
import { optionName, Panel } from "./panel.js";
import { WishList } from "./wishes.js";

/** As many as the API takes. */
const maxWishes = 5;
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
  /** @type {string[] | undefined} the wishes, for as long as they can be changed */
  wishes;
  #list = new WishList((wishes) => this.#change(wishes));
  #advice = el("p", { class: "hint" });
  #add = el("button", { class: "button", onclick: () => this.#change(this.#withChoice()) }, words.room.add);
  #joinPlainly = taskButton("link", words.room.joinPlainly, () => this.#send().catch((error) => this.#context.refuse(error)));
  #context;
  #path;
  #polling;
  #firstRead;
  #state = "";
  /** @type {Standing | null | undefined} null for a shopper who has not joined */
  #standing;
  /** @type {string[]} the wishes that the server has */
  #made = [];
  /** @type {TabStorage<string[]>} those of a shopper who has not joined, whose turn may come as soon as they do */
  #draft;

  /** @param {import("../sale/steps.js").Context} context */
  constructor(context) {
    this.#context = context;
    this.#path = `/sales/${context.saleId}/queue`;
    this.#draft = new TabStorage("wishes", context.user.id, context.saleId);
    this.node.classList.add("room");
    this.node.append(this.#list.node, this.#add, this.#advice, this.#joinPlainly);
    const take = this.#take.bind(this);
    const onGone = () => (this.#standing = null);
    this.#polling = poll(this.#path, pollInterval, take, { onGone, unless: () => !this.#standing || this.#state === "ended" });
    // Only this read asks for the wishes, which cost the server more than a place does.
    this.#firstRead = poll(`${this.#path}?wishes=true`, fastestPollMs, (/** @type {Standing} */ first) => this.#restart(first), { onGone });
    this.#firstRead.soon();
  }

  /** @param {Sale} sale */
  draw(sale) {
    const state = stateOf(sale);
    const standing = this.#standing;
    // The whole room sees a change at once, so each page waits a little before it asks.
    if (standing && state !== this.#state) pause(fastestPollMs).then(this.#polling.soon);
    this.#state = state;
    const inPresale = this.#context.passes.untilPresale(sale) === 0;
    const admitted = Boolean(standing?.pass) && hasStarted(sale);
    const waiting = standing !== undefined && !admitted && state !== "ended";
    this.node.hidden = state === "ended" || standing === undefined;
    this.node.classList.toggle("success", admitted && state === "open" && standing?.outcome !== "gone");
    this.standing = undefined;
    this.wishes = waiting && !inPresale ? this.#wishes : undefined;
    this.#drawWishes(sale, waiting, inPresale);
    if (!standing) this.#panel.show(words.room.title, inPresale ? words.room.invitePresale : invitation(sale));
    else if (admitted) this.#showTurn(standing, sale);
    else this.#showPlace(standing, sale);
    if (state === "ended" || inPresale) return undefined;
    const holdUnseen = admitted && standing?.order_id && !this.#context.orderOf(standing.order_id);
    if (standing === undefined || holdUnseen) return { label: text.sale.loading };
    if (admitted) return undefined;
    const action = this.#action(sale);
    const needsCaptcha = action.gated && sale.gates.includes("captcha") && !this.#context.passes.meets("captcha");
    // The server gives no captcha in these states.
    const closed = state === "paused" || (state === "sold_out" && !sale.waitlist);
    return needsCaptcha && closed ? { label: text.sale.states[state] ?? "" } : action;
  }

  /** Gets a pass that meets the queue gate: by exchanging the current pass, or else from the waiting room's answer. */
  async prepare() {
    const { passes } = this.#context;
    if (!this.#standing?.pass || passes.meets("queue")) return;
    if (passes.current) await withRetries(() => passes.exchange({}));
    else passes.current = await read(this.#path);
  }

  get #wishes() {
    return this.#standing ? this.#made : (this.#draft.value ?? []);
  }

  /** The wishes, and after them the variant that is chosen, if it is new and there is room. */
  #withChoice() {
    const chosen = this.#context.chooser.choice.variant_id;
    return [...new Set(chosen ? [...this.#wishes, chosen] : this.#wishes)].slice(0, maxWishes);
  }

  /**
   * The gates are met with the first wishes, so only those need a pass.
   * @param {Sale} sale
   * @returns {import("../sale/steps.js").Action}
   */
  #action(sale) {
    const { room } = words;
    const wishes = this.#wishes;
    const more = this.#withChoice();
    /** @param {string[]} list */
    const sending = (list) => (/** @type {string | undefined} */ pass) => this.#send(list, pass);
    if (!this.#standing && wishes.length > 0) return { label: room.joinWith(wishes.length), gated: true, chosen: true, run: sending(wishes) };
    if (!this.#standing) return { label: sale.items.length > 1 ? room.joinWithThis : room.join, gated: true, run: sending(more) };
    if (wishes.length > 0 && more.length === wishes.length) return { label: room.waiting };
    return { label: room.add, gated: wishes.length === 0, run: sending(more) };
  }

  /**
   * @param {Sale} sale
   * @param {boolean} waiting whether the turn is still to come
   * @param {boolean} inPresale whether the bar's button buys, and makes no wish
   */
  #drawWishes(sale, waiting, inPresale) {
    const { room } = words;
    const wishes = waiting ? this.#wishes : [];
    const several = sale.items.length > 1;
    this.#list.draw(sale, wishes);
    this.#add.hidden = !waiting || inPresale || !several || Boolean(this.#standing) || this.#withChoice().length === wishes.length;
    this.#joinPlainly.hidden = this.#standing !== null || (wishes.length > 0 && !inPresale);
    this.#advice.hidden = !waiting;
    const promise = several ? room.promiseFirst : room.promise;
    const further = several && !inPresale && wishes.length < Math.min(maxWishes, sale.items.length) && room.rankUpTo(count(maxWishes));
    setText(this.#advice, [wishes.length === 0 && room.noWish, !(inPresale && wishes.length === 0) && promise, further].filter(Boolean).join(" "));
  }

  /** @param {string[]} wishes */
  async #change(wishes) {
    if (this.#standing) await this.#send(wishes).catch(this.#context.refuse);
    else this.#draft.value = wishes;
  }

  /**
   * Joins, or changes the wishes.
   * @param {string[]} [wishes]
   * @param {string} [pass]
   */
  async #send(wishes, pass) {
    /** @type {Standing} */
    const standing = await join(this.#path, { wishes, pass }, `${this.#path}?wishes=true`);
    this.#draft.value = null;
    this.#restart(standing);
    // After a failure this is the place as it stands, which may not have the change.
    if (!wishes || String(wishes) === String(this.#made)) return;
    throw new ApiError(0, standing.pass ? { code: "invalid_state", reason: "turn_has_come" } : { code: "outcome_unknown", reason: "commit_unconfirmed" });
  }

  /** @param {Standing} standing one that has the wishes, and outdates any answer in flight */
  #restart(standing) {
    this.#firstRead.stop();
    this.#polling.soon();
    this.#made = standing.wishes ?? [];
    this.#take(standing);
  }

  /** @param {Standing} standing */
  #take(standing) {
    const { passes, lookForOrder, orderOf, recheck } = this.#context;
    const { outcome, pass, order_id: orderId } = standing;
    if (outcome === "waitlisted" && this.#standing?.outcome !== outcome) recheck();
    if (orderId && !orderOf(orderId)) lookForOrder();
    // A shopper who made wishes has met every gate, and this pass says so.
    if (outcome && pass) passes.current = /** @type {Pass} */ (standing);
    this.#standing = standing;
  }

  /**
   * @param {Standing} standing
   * @param {Sale} sale
   */
  #showPlace(standing, sale) {
    const { room } = words;
    const { place, ahead, joined, wait_seconds: seconds } = standing;
    if (place === null || !hasStarted(sale)) return this.#panel.show(room.joined, room.random, [[room.joinedCount, count(joined)]]);
    const state = stateOf(sale);
    if (state !== "ended") this.standing = [room.place, count(place)];
    this.#panel.show(room.joined, shortage(standing, sale) || room.kept, [
      [room.place, count(place)],
      [room.ahead, count(ahead ?? 0)],
      [room.wait, state === "paused" ? room.paused : seconds !== null && room.about(waitingTime(seconds * 1000))],
    ]);
  }

  /**
   * @param {Standing} standing
   * @param {Sale} sale
   */
  #showTurn(standing, sale) {
    const { room } = words;
    const state = stateOf(sale);
    const lack = shortage(standing, sale);
    const order = this.#context.orderOf(standing.order_id ?? "");
    // The waitlist's own panel says the rest, and puts its place in the bar.
    if (standing.outcome === "waitlisted") return this.#panel.show(room.allGone, lack || room.pickAnother);
    if (state === "open") this.standing = ["", standing.outcome === "gone" ? room.goneInBrief : room.admitted];
    if (order && isLive(order)) return this.#panel.show(room.granted, lack || room.buyMore, [[room.yourWish, optionName(sale, order.variant_id)]]);
    if (standing.outcome === "gone") return this.#panel.show(room.allGone, lack || room.pickAnother);
    if (lack) return this.#panel.show(room.missed, lack);
    return state === "paused" ? this.#panel.show(room.letIn, room.keptInPause) : this.#panel.show(room.admitted, room.hurry);
  }
}

/**
 * Says why nothing is left, if that is so. The sale's stream knows of a change of stock before the room's next answer does.
 * @param {Standing} standing
 * @param {Sale} sale
 */
const shortage = ({ stock }, sale) => stateOf(sale) === "sold_out" && words.room.stock[stock === "gone" ? "gone" : "held"];

/** @param {Sale} sale */
function invitation(sale) {
  if (!hasStarted(sale)) return words.room.inviteEarly;
  return stateOf(sale) === "sold_out" ? words.room.inviteSoldOut : words.room.inviteLate;
}
