// One panel of the account page. It shows a summary, or in its place one step of a task, such as a form.

import { el, fill } from "../lib/dom.js";
import { Notice } from "../ui/notice.js";
import { taskButton } from "../ui/parts.js";
import { section } from "../ui/section.js";
import { form } from "./form.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("./form.js").FormPlan} FormPlan */

export class Card {
  notice = new Notice();
  #body = el("div", { class: "stack", role: "group", tabindex: -1 });
  #summary;

  /**
   * @param {string} title
   * @param {(card: Card) => Child[]} summary
   */
  constructor(title, summary) {
    this.#summary = summary;
    this.#body.ariaLabel = title;
    this.node = section(title, this.#body, this.notice.node);
    this.draw();
  }

  /** Shows the summary, and leaves the keyboard focus where it is. */
  draw() {
    fill(this.#body, ...this.#summary(this));
  }

  /**
   * Shows a step. The focus follows, because the control that had it is gone.
   * @param {...Child} children
   */
  show(...children) {
    this.notice.clear();
    fill(this.#body, ...children);
    this.#body.focus();
  }

  /** Goes back to the summary, with a message about what was done. */
  close(message = "") {
    this.show(...this.#summary(this));
    this.notice.say(message);
  }

  /** @param {FormPlan} plan */
  ask(plan) {
    this.show(form(plan, () => this.close()));
  }

  /**
   * A button that opens a form. If the form starts with an input, that gets the focus; otherwise screen readers start at its text.
   * @param {string} label
   * @param {() => FormPlan} plan
   * @param {string} [className]
   */
  opener(label, plan, className = "button") {
    const onclick = () => {
      this.ask(plan());
      /** @type {HTMLElement | null} */ (this.#body.querySelector("form > :first-child input"))?.focus();
    };
    return el("button", { class: className, onclick }, label);
  }

  /**
   * A button whose failure the card reports.
   * @param {string} label
   * @param {() => Promise<unknown>} task
   */
  button(label, task) {
    return taskButton("button", label, () => {
      this.notice.clear();
      return task().catch((error) => this.notice.fail(error));
    });
  }
}

/** @param {...Child} children */
export const buttons = (...children) => el("div", { class: "buttons" }, ...children);

/** @param {string} words */
export const lead = (words) => el("p", { class: "muted" }, words);
