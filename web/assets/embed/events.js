// The shop's Server-Sent Events, read with fetch, since an EventSource cannot carry a bearer token.

import { stage } from "../lib/stage.js";

/** Fires each event under its type, and "error" when the stream has ended. */
export class FetchedEvents extends EventTarget {
  #connection = new AbortController();

  /** @param {string} path */
  constructor(path) {
    super();
    const { signal } = this.#connection;
    const end = () => this.dispatchEvent(new Event("error"));
    stage.signal.addEventListener("abort", end, { signal });
    this.#read(path, signal).then(end, end);
  }

  close() {
    this.#connection.abort();
  }

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   */
  async #read(path, signal) {
    const { ok, body } = await stage.fetch(path, { method: "GET", cache: "no-store", signal });
    if (!ok || !body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const messages = (rest + chunk.value).split("\n\n");
      rest = messages.pop() ?? "";
      for (const message of messages) {
        const { event, data, id } = Object.fromEntries(message.split("\n").map((line) => line.split(/: (.*)/s)));
        if (event) this.dispatchEvent(new MessageEvent(event, { data, lastEventId: id }));
      }
    }
  }
}
