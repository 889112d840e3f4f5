// The steps before or instead of buying: access code, waiting room, draw and waitlist. Each is loaded on demand.

import { el } from "../lib/dom.js";
import { text } from "../messages.js";
import { failure } from "../ui/notice.js";
import { stateOf, waitlisted } from "./state.js";

/**
 * What the form's button says and does.
 * @typedef {object} Action
 * @property {string} label
 * @property {(pass?: string) => Promise<unknown>} [run] without it, the button cannot be pressed
 * @property {boolean} [gated] whether it needs a pass
 * @property {boolean} [chosen] whether it has its variants already, and needs none from the chooser
 * @property {boolean} [leads] whether it only leads to a choice, which nobody races for
 * @property {boolean} [final] whether the choice of variant is over
 */

/**
 * @typedef {object} Step
 * @property {HTMLElement} node
 * @property {(sale: Sale) => Action | undefined} draw returns an action to take the place of buying
 * @property {import("./bar.js").BarState} [standing] where the shopper stands, as of the last draw
 * @property {string[]} [wishes] the variants that the shopper wishes for, while they can
 * @property {() => Promise<void>} [prepare] adds its gate to the pass
 * @property {() => void} [settle] called when the shopper's order appears or changes
 */

/**
 * @typedef {object} Context
 * @property {string} saleId
 * @property {User} user
 * @property {import("./passes.js").Passes} passes
 * @property {import("./chooser.js").Chooser} chooser
 * @property {(error: unknown) => void} refuse
 * @property {() => void} lookForOrder
 * @property {(id: string) => Order | undefined} orderOf
 * @property {() => void} recheck has the steps read the shopper's places again
 */

/** @type {Promise<unknown> | undefined} */
let wordsLoaded;

/** Await this before any import from drop/: Safari fails when two imports wait for the same unfinished module. */
export const dropWords = () => (wordsLoaded ??= import("../drop/messages.js"));

/**
 * In order of priority: the first step that returns an action controls the form's button.
 * @type {{needs(sale: Sale): boolean, load(): Promise<new (context: Context) => Step>}[]}
 */
const kinds = [
  {
    needs: (sale) => sale.gates.includes("code") || (sale.mode !== "draw" && stateOf(sale) === "upcoming"),
    load: async () => (await import("../drop/code.js")).CodeGate,
  },
  { needs: (sale) => sale.mode === "queue", load: async () => (await import("../drop/room.js")).WaitingRoom },
  { needs: (sale) => sale.mode === "draw", load: async () => (await import("../drop/entry.js")).DrawEntry },
  { needs: (sale) => sale.waitlist || waitlisted(sale) > 0, load: async () => (await import("../drop/waitlist.js")).Waitlist },
];

export class Steps {
  #context;
  #slots = kinds.map((kind) => ({ ...kind, node: el("div"), asked: false, step: /** @type {Step | null} */ (null) }));
  node = el("div", { class: "steps" }, ...this.#slots.map((slot) => slot.node));

  /** @param {Omit<Context, "recheck">} context */
  constructor(context) {
    this.#context = { ...context, recheck: () => this.settle() };
  }

  /** @param {Sale} sale */
  draw(sale) {
    this.#context.passes.dropHeadStart(sale);
    const actions = this.#slots.map((slot) => {
      if (slot.step) return slot.step.draw(sale);
      if (!slot.needs(sale)) return undefined;
      if (!slot.asked) {
        dropWords().then(slot.load).then(
          (Step) => {
            slot.step = new Step(this.#context);
            slot.step.node.hidden = true;
            slot.node.append(slot.step.node);
          },
          (error) => slot.node.append(failure(error)),
        );
      }
      slot.asked = true;
      return { label: text.sale.loading };
    });
    return actions.find(Boolean);
  }

  get standing() {
    return this.#slots.find(({ step }) => step?.standing)?.step?.standing;
  }

  get wishes() {
    return this.#slots.find(({ step }) => step?.wishes)?.step?.wishes;
  }

  async prepare() {
    for (const { step } of this.#slots) await step?.prepare?.();
  }

  settle() {
    for (const { step } of this.#slots) step?.settle?.();
  }
}
