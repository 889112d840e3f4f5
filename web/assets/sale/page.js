// A sale's page. One of several products shows their list, or the product that the address names.

import { read } from "../lib/api.js";
import { tick } from "../lib/clock.js";
import { el, find, setText } from "../lib/dom.js";
import { stage } from "../lib/stage.js";
import { text } from "../messages.js";
import { explain } from "../ui/notice.js";
import { BuyBox } from "./buy-box.js";
import { mountGallery } from "./gallery.js";
import { showPrice } from "./price.js";
import { Rows } from "./rows.js";
import { itemsOf, productOf } from "./state.js";
import { Status } from "./status.js";
import { dropWords } from "./steps.js";
import { watchSale } from "./watch.js";

/**
 * Keeps track of the product on show.
 * @typedef {object} Router
 * @property {() => string} query the present address's
 * @property {(link: HTMLAnchorElement, draw: () => void) => void} go
 * @property {(title: string) => void} [opened]
 */

export class SalePage {
  #main;
  #router;
  #status = new Status();
  #rows = new Rows();
  #back = el("a", { class: "back", href: stage.page, "data-product": "", hidden: true }, text.sale.allProducts);
  /** @type {BuyBox | undefined} */
  #box;
  /** @type {string | undefined} the product on show, or "" for the list */
  #productId;
  /** @type {(src: string) => void} */
  #showPicture = () => undefined;
  #shown = { picture: "", price: "" };
  /** @type {Map<string, string>} by product */
  #descriptions;

  /**
   * @param {HTMLElement} main
   * @param {Sale} sale
   * @param {Router} router
   */
  constructor(main, sale, router) {
    this.#main = main;
    this.#router = router;
    this.sale = sale;
    this.#descriptions = new Map([[sale.product.id, sale.product.description]]);
    this.panel = find(main, "[data-panel]");
    this.panel.replaceChildren(this.#status.node);
    main.prepend(this.#back);
    main.addEventListener("click", (click) => this.#follow(click));
    main.addEventListener("change", () => this.draw());
  }

  /**
   * Keeps the page current, and adds buying once the shopper is known.
   * @param {Promise<{user: User | null, orders: Order[]}>} shopper
   * @param {() => void} onWithdrawn
   */
  async run(shopper, onWithdrawn) {
    tick(this.panel, () => this.draw());
    watchSale(this.sale, (latest) => (this.sale = latest), onWithdrawn);
    this.#admit(await shopper);
    if (this.sale.mode !== "draw") return;
    await dropWords();
    this.panel.append((await import("../drop/facts.js")).drawFacts(this.sale.id));
  }

  /** @param {{user: User | null, orders: Order[]}} shopper */
  #admit({ user, orders }) {
    this.#box = new BuyBox(this.sale, user, orders, this.#rows.node);
    this.#box.open(this.sale, this.#productId ?? "");
    this.panel.append(this.#box.node);
    this.draw();
  }

  draw() {
    if (!this.panel.isConnected) return;
    const { sale } = this;
    const named = productOf(sale, new URLSearchParams(this.#router.query()).get("product") ?? "");
    const productId = (sale.products.length === 1 ? sale.product_id : named?.id) ?? "";
    if (productId !== this.#productId) this.#open(productId);
    const items = productId ? itemsOf(sale, productId) : sale.items;
    this.#status.draw(sale, items);
    this.#box?.draw(sale);
    if (!productId && this.#box) this.#rows.draw(sale, this.#box.marks);
    this.#drawChoice(this.#box?.chooser.items ?? items, this.#box?.chooser.picture ?? "");
  }

  /**
   * Opens a product, or the list, without loading the page again.
   * @param {MouseEvent} click
   */
  #follow(click) {
    const link = /** @type {Element} */ (click.target).closest("a[data-product]");
    if (!(link instanceof HTMLAnchorElement) || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    click.preventDefault();
    this.#router.go(link, () => this.draw());
    find(this.#main, "h1").focus({ preventScroll: true });
  }

  /** @param {string} productId */
  #open(productId) {
    const { sale } = this;
    const several = sale.products.length > 1;
    const product = productOf(sale, productId);
    const title = (several && product?.title) || sale.title || sale.product.title;
    const heading = find(this.#main, "h1");
    this.#productId = productId;
    this.#main.classList.toggle("listing", !product);
    this.#back.hidden = !product || !several;
    this.#rows.node.hidden = Boolean(product);
    heading.tabIndex = -1;
    setText(heading, title);
    this.#showPicture = mountGallery(find(this.#main, "[data-gallery]"), product?.pictures ?? sale.product.pictures.slice(0, 1), title);
    this.#shown.picture = "";
    this.#box?.open(sale, productId);
    this.#describe(productId);
    this.#router.opened?.(title);
  }

  /** @param {string} productId */
  async #describe(productId) {
    const node = find(this.#main, ".description");
    setText(node, this.#descriptions.get(productId) ?? "");
    if (!productId || this.#descriptions.has(productId)) return;
    /** @param {Sale["product"]} product */
    const keep = ({ description }) => (this.#descriptions.set(productId, description), description);
    const description = await read(`/sales/${this.sale.id}/products/${productId}`).then(keep, explain);
    if (productId === this.#productId) setText(node, description);
  }

  /**
   * @param {Item[]} items those that fit the choice so far
   * @param {string} picture
   */
  #drawChoice(items, picture) {
    const price = [...new Set(items.map((item) => `${item.price}/${item.list_price}`))].join();
    if (price && price !== this.#shown.price) showPrice(find(this.#main, "[data-price]"), items, this.sale.currency);
    if (picture && picture !== this.#shown.picture) this.#showPicture(picture);
    this.#shown = { picture, price };
  }
}
