// An input for a local time in a named zone. The server turns it into an instant, so the device's zone plays no part.

import { ApiError, read } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { controlOf, input, radios } from "../kit/fields.js";
import { clearFieldErrors, fieldError, showFieldError } from "../kit/form.js";
import { clockTime, when } from "../kit/time.js";
import { words } from "./messages.js";

export class TimeField {
  #name;
  #zone;
  #control;
  #meaning = el("p", { class: "hint", hidden: true });
  #question = el("div", { hidden: true });
  /** The local time and zone for which #question asks which of two instants is meant. */
  #asked = "";
  /** @type {{key: string, at: string} | undefined} */
  #stored;

  /**
   * @param {string} label
   * @param {string} name
   * @param {() => string} zone
   * @param {{at?: string | null, local?: string, hint?: string, required?: boolean}} [start] a stored instant, or a clock time
   */
  constructor(label, name, zone, { at, local, ...options } = {}) {
    const field = input(label, name, { type: "datetime-local", max: "9999-12-31T23:59", value: at ? clockTime(at, zone()) : local, ...options });
    this.#name = name;
    this.#zone = zone;
    this.#control = controlOf(field);
    this.#control.addEventListener("change", () => this.check());
    if (at) this.#stored = { key: this.#key, at };
    field.append(this.#meaning);
    this.node = el("div", { class: "stack" }, field, this.#question);
  }

  get #key() {
    return String(new URLSearchParams({ local: this.#control.value, time_zone: this.#zone() }));
  }

  /** Says beside the field what the time means, or why it is not valid. */
  async check() {
    const key = this.#key;
    const outcome = await this.#candidates().then(
      (times) => ({ times, error: undefined }),
      (error) => ({ times: [], error }),
    );
    if (key !== this.#key) return;
    clearFieldErrors(this.node);
    showFieldError(this.node, outcome.error);
    this.#show(key, outcome.times);
  }

  /** The instant, or undefined for an empty field. Throws a field error unless there is exactly one. */
  async instant() {
    const key = this.#key;
    const times = await this.#candidates();
    this.#show(key, times);
    if (times.length < 2) return times[0]?.at;
    const chosen = this.#question.querySelector(":checked");
    if (!(chosen instanceof HTMLInputElement)) throw fieldError(`${this.#name}-which`, words.schedule.chooseOne);
    return chosen.value;
  }

  /** @returns {Promise<LocalTime[]>} */
  async #candidates() {
    if (!this.#control.value) return [];
    // An unedited time keeps its stored instant, with its seconds and its daylight-saving offset.
    if (this.#stored?.key === this.#key) return [{ at: this.#stored.at, offset: "", abbreviation: "" }];
    try {
      /** @type {List<LocalTime>} */
      const times = await read(`/admin/local-times?${this.#key}`);
      return times.data;
    } catch (error) {
      if (!(error instanceof ApiError) || error.problem.field !== "local") throw error;
      if (error.problem.reason !== "local_time_skipped") throw fieldError(this.#name, words.schedule.checkYear);
      throw fieldError(this.#name, words.schedule.skipped(this.#zone()));
    }
  }

  /**
   * @param {string} key
   * @param {LocalTime[]} times
   */
  #show(key, times) {
    setText(this.#meaning, times.length === 1 && this.#zone() !== "UTC" ? words.schedule.meaning(when(times[0].at, "UTC")) : "");
    this.#meaning.hidden = !this.#meaning.textContent;
    this.#question.hidden = times.length < 2;
    if (this.#question.hidden || this.#asked === key) return;
    this.#asked = key;
    /** @type {[string, string, string][]} */
    const choices = times.map(({ at, offset, abbreviation }, i) => [at, (i ? words.schedule.second : words.schedule.first)(abbreviation, offset), when(at, "UTC")]);
    fill(this.#question, radios(words.schedule.which, `${this.#name}-which`, choices));
  }
}
