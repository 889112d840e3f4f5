// A sale's Server-Sent Events. The stream reconnects, resumes after its last event and drops duplicates.

import { pause } from "./api.js";
import { checkSession } from "./session.js";
import { stage } from "./stage.js";

/** The server sends a heartbeat every 15 seconds, so a longer silence means a dead connection. */
const silenceMs = 35_000;
const firstRetryMs = 1000;
const longestRetryMs = 15_000;
/** The events after which an order looks different. "reload" says that some were missed. */
const orderEvents = [
  ...["held", "paid", "shipped", "expired", "cancelled", "refund_due", "refunded"].map((kind) => `order.${kind}`),
  ...["extended", "confirming", "addressed", "restocked"].map((kind) => `order.${kind}`),
  ...["pending", "succeeded", "failed", "replaced"].map((kind) => `refund.${kind}`),
  ...["payment.started", "payment.received", "payment.disputed", "reload"],
];

/** Fires "stock" with the sale's stock as `detail`, and "order" when one of the shopper's has changed. */
class SaleStream extends EventTarget {
  /** Whether the current connection has delivered a message. */
  open = false;
  #saleId;
  #lastId = 0;
  #reconnecting = false;

  /** @param {string} saleId */
  constructor(saleId) {
    super();
    this.#saleId = saleId;
    this.#keepOpen();
  }

  async #keepOpen() {
    const { signal } = stage;
    for (let retryMs = firstRetryMs; !signal.aborted; retryMs = Math.min(2 * retryMs, longestRetryMs)) {
      // A browser has few connections to one host, so a hidden tab does not keep one.
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));
      await this.#listen();
      if (this.open) retryMs = firstRetryMs;
      this.open = false;
      this.#reconnecting = true;
      await pause(retryMs);
    }
  }

  /** Resolves when the connection ends. */
  #listen() {
    const source = stage.events(`/api/v1/sales/${this.#saleId}/events?after=${this.#lastId}`);
    return new Promise((resolve) => {
      let watchdog = setTimeout(end, silenceMs);
      function end() {
        clearTimeout(watchdog);
        document.removeEventListener("visibilitychange", end);
        source.close();
        resolve(undefined);
      }
      document.addEventListener("visibilitychange", end, { signal: stage.signal });
      source.addEventListener("error", end);
      for (const type of ["stock", "heartbeat", ...orderEvents]) {
        source.addEventListener(type, (message) => {
          clearTimeout(watchdog);
          watchdog = setTimeout(end, silenceMs);
          this.#onMessage(/** @type {MessageEvent<string>} */ (message));
        });
      }
    });
  }

  /** @param {MessageEvent<string>} message */
  #onMessage({ type, data, lastEventId }) {
    // The server closes the stream of a session that has ended, and takes the next connection for a guest's.
    if (this.#reconnecting && !this.open) checkSession();
    this.open = true;
    if (type === "stock") this.dispatchEvent(new CustomEvent("stock", { detail: JSON.parse(data) }));
    else if (type === "reload" || Number(lastEventId) > this.#lastId) {
      this.#lastId = Number(lastEventId);
      this.dispatchEvent(new Event("order"));
    }
  }
}

/** @type {SaleStream | undefined} */
let stream;

/**
 * The stream of the one sale that a page is about.
 * @param {string} saleId
 */
export function saleStream(saleId) {
  return (stream ??= new SaleStream(saleId));
}
