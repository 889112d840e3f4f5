/**
 * A value that outlives a reload of this tab. Where the browser refuses
 * storage, it lasts as long as the page.
 * @template T
 */
export class Memory {
  #key;
  /** @type {T | null} */
  #value;

  /** @param {...string} name */
  constructor(...name) {
    this.#key = name.join(":");
    try {
      this.#value = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
    } catch {
      this.#value = null;
    }
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // The copy in this object still serves.
    }
  }
}
