// Access codes, which let a shopper into a sale or open it early for them.

import { ApiError, withRetries } from "../lib/api.js";
import { el, setText, whileBusy } from "../lib/dom.js";
import { timer } from "../lib/format.js";
import { stage } from "../lib/stage.js";
import { DeviceStorage } from "../lib/tab-storage.js";
import { text } from "../messages.js";
import { stateOf, unitsFree } from "../sale/state.js";
import { Notice } from "../ui/notice.js";
import { words } from "./messages.js";

export class CodeGate {
  #input = el("input", {
    id: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
    "aria-describedby": "code-hint",
  });
  #apply = el("button", { class: "button" }, words.code.apply);
  #hint = el("p", { class: "hint", id: "code-hint" });
  #notice = new Notice();
  #form = el(
    "form",
    { class: "field", onsubmit: (event) => this.#submit(event) },
    el("label", { for: "code" }, words.code.label),
    el("div", { class: "with-button" }, this.#input, this.#apply),
    this.#hint,
    this.#notice.node,
  );
  #verdict = el("span");
  #digits = el("strong", { role: "timer" });
  #accepted = el("p", { class: "hold granted spread", tabindex: -1 }, this.#verdict, this.#digits);
  #another = el("button", { class: "link", onclick: () => this.#change() }, words.code.another);
  #offer = el("button", { class: "link", onclick: () => this.#change() }, words.code.have);
  node = el("div", {}, this.#offer, this.#form, this.#accepted, this.#another);

  /** @type {import("../sale/bar.js").BarState | undefined} */
  standing;
  #passes;
  #changing = false;
  /**
   * The accepted code. It is sent again in a new tab, and if the pass expires during a long wait.
   * @type {DeviceStorage<string>}
   */
  #code;

  /** @param {import("../sale/steps.js").Context} context */
  constructor({ saleId, user, passes }) {
    this.#passes = passes;
    this.#code = new DeviceStorage("code", user.id, saleId);
  }

  /** @param {Sale} sale */
  draw(sale) {
    const state = stateOf(sale);
    const required = sale.gates.includes("code");
    const met = this.#passes.meets("code");
    const leftMs = this.#passes.untilPresale(sale);
    this.standing = leftMs ? [text.sale.startsIn, timer(leftMs)] : leftMs === 0 ? ["", text.sale.states.open] : undefined;
    this.node.hidden = state === "ended" || (!required && state !== "upcoming");
    if (this.node.hidden) return undefined;
    if (!met && this.#code.value) this.#redeem(this.#code.value);
    const hadFocus = this.#form.contains(stage.root.activeElement);
    // Most sales that ask for no code have none, so their field waits behind a link.
    this.#form.hidden = (met || !required) && !this.#changing;
    this.#accepted.hidden = !this.#form.hidden || !met;
    this.#offer.hidden = !this.#form.hidden || met;
    this.#another.hidden = this.#accepted.hidden || state !== "upcoming" || leftMs === 0;
    setText(this.#hint, required ? words.code.required : words.code.optional);
    setText(this.#verdict, verdict(sale, leftMs));
    setText(this.#digits, leftMs ? timer(leftMs) : "");
    if (this.#form.hidden && hadFocus) this.#accepted.focus();
    return required && !met ? { label: words.code.needed } : undefined;
  }

  #change() {
    this.#changing = true;
    this.#form.hidden = false;
    this.#input.value = "";
    this.#input.focus();
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    const code = this.#input.value.trim();
    if (code) this.#redeem(code);
  }

  /** @param {string} code */
  #redeem(code) {
    whileBusy(this.#apply, async () => {
      this.#notice.clear();
      this.#input.value = code;
      try {
        await withRetries(() => this.#passes.exchange({ code }));
        this.#code.value = this.#passes.meets("code") ? code : null;
        this.#changing = false;
      } catch (error) {
        const withdrawn = code === this.#code.value && error instanceof ApiError && error.problem.reason === "wrong_access_code";
        this.#code.value = null;
        this.#changing = true;
        if (withdrawn) this.#notice.say(words.code.withdrawn, "error");
        else this.#notice.fail(error);
      }
    });
  }
}

/**
 * What an accepted code gives.
 * @param {Sale} sale
 * @param {number | null} untilPresaleMs
 */
function verdict(sale, untilPresaleMs) {
  const { code } = words;
  if (untilPresaleMs === null) return sale.gates.includes("code") ? code.accepted : code.notEarly;
  if (untilPresaleMs > 0) return code.opensIn;
  return unitsFree(sale.items) > 0 ? code.open : code.soldOut;
}
