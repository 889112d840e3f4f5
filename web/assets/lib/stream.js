// A sale's live stream, which outlasts lost connections and repeats nothing.

import { pause } from "./api.js";

/** The server speaks at least every 15 seconds, so a longer silence is a dead line. */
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
  /** Whether messages are coming. */
  open = false;
  #saleId;
  #lastId = 0;

  /** @param {string} saleId */
  constructor(saleId) {
    super();
    this.#saleId = saleId;
    this.#keepOpen();
  }

  async #keepOpen() {
    for (let retryMs = firstRetryMs; ; retryMs = Math.min(2 * retryMs, longestRetryMs)) {
      // A browser has few connections to one host, so a tab out of view gives its own up.
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      await this.#listen();
      if (this.open) retryMs = firstRetryMs;
      this.open = false;
      await pause(retryMs);
    }
  }

  /** Resolves when the connection ends. */
  #listen() {
    const source = new EventSource(`/api/v1/sales/${this.#saleId}/events?after=${this.#lastId}`);
    return new Promise((resolve) => {
      let watchdog = setTimeout(end, silenceMs);
      function end() {
        clearTimeout(watchdog);
        document.removeEventListener("visibilitychange", end);
        source.close();
        resolve(undefined);
      }
      document.addEventListener("visibilitychange", end);
      source.onerror = end;
      for (const type of ["stock", "heartbeat", ...orderEvents]) {
        source.addEventListener(type, (message) => {
          clearTimeout(watchdog);
          watchdog = setTimeout(end, silenceMs);
          this.#hear(message);
        });
      }
    });
  }

  /** @param {MessageEvent<string>} message */
  #hear({ type, data, lastEventId }) {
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
