// <seckill-sale>, which puts a sale on another site's page. /embed.js imports this.

import { el } from "../lib/dom.js";
import { stage } from "../lib/stage.js";
import { identityAt } from "./identity.js";
import { fetchShop, origin } from "./shop.js";

stage.fetch = fetchShop;

/** How many views have been started on this page. */
let views = 0;

class SaleElement extends HTMLElement {
  static observedAttributes = ["sale", "token-url", "lang"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {AbortController | undefined} */
  #running;
  /** @type {import("./identity.js").Identity | undefined} */
  #identity;

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    this.#running?.abort();
    this.#running = undefined;
    this.#root.replaceChildren();
  }

  /**
   * @param {string} _name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(_name, before, after) {
    if (this.#running && before !== after) this.#restart();
  }

  /** Asks the site who is signed in. A page that changes its user without loading again calls this. */
  async refresh() {
    await this.#identity?.recheck();
  }

  #restart = async () => {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    // The element's children stand in until the view is ready.
    this.#root.replaceChildren(el("slot"));
    // Attributes that a script sets together start one view.
    await Promise.resolve();
    if (signal.aborted) return;
    const saleId = this.getAttribute("sale") ?? "";
    const page = `${origin}/sales/${encodeURIComponent(saleId)}`;
    const tokenUrl = this.getAttribute("token-url");
    this.#identity = tokenUrl ? identityAt(tokenUrl) : undefined;
    this.#identity?.watch(this.#restart, signal);
    try {
      // The modules keep one sale's stream and one shopper. A new fragment makes a new copy of them, from the browser's cache.
      /** @type {typeof import("./main.js")} */
      const { start } = await import(new URL(`main.js#${++views}`, import.meta.url).href);
      if (!signal.aborted) await start({ root: this.#root, saleId, page, identity: this.#identity, signal, reload: this.#restart });
    } catch (error) {
      if (!signal.aborted) this.#root.replaceChildren(el("slot"), el("a", { href: page }, page));
      throw error;
    }
  };
}

if (!customElements.get("seckill-sale")) customElements.define("seckill-sale", SaleElement);
