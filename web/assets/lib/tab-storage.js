import { stage } from "./stage.js";

/**
 * One value in sessionStorage, which outlives a reload of this tab. If storage
 * is blocked, it lasts as long as the page.
 * @template T
 */
export class TabStorage {
  #key;
  /** @type {T | null} */
  #value;

  /** @param {...string} name */
  constructor(...name) {
    // Another site's storage has keys of its own.
    this.#key = (stage.embedded ? "seckill:" : "") + name.join(":");
    try {
      this.#value = JSON.parse(this.area.getItem(this.#key) ?? "null");
    } catch {
      this.#value = null;
    }
  }

  get area() {
    return sessionStorage;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      this.area.setItem(this.#key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full, so only #value has it.
    }
  }
}

/**
 * A value that a new tab finds too.
 * @template T
 * @extends {TabStorage<T>}
 */
export class DeviceStorage extends TabStorage {
  get area() {
    return localStorage;
  }
}
