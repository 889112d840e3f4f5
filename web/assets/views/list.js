// The front page. The server has drawn plain rows of its opening view, which this replaces.

import { words } from "../front/messages.js";
import { SaleRows } from "../front/rows.js";
import { pager, tabBar, titleOf } from "../front/tabs.js";
import { read } from "../lib/api.js";
import { now, startClock, tick } from "../lib/clock.js";
import { el, fill, find } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { failure } from "../ui/notice.js";

/** Nobody buys from this page, so it can lag. */
const pollMs = 5000;

/** The API's path for the view that the page's address names. */
function viewPath() {
  const query = new URLSearchParams(location.search);
  const page = /^[1-9]\d{0,5}$/.exec(query.get("page") ?? "")?.[0] ?? "1";
  const tab = query.get("tab");
  return tab ? `/front-page?${new URLSearchParams({ tab, page })}` : "/front-page";
}

/** @param {HTMLElement} main */
export async function render(main) {
  const heading = find(main, "h1");
  heading.textContent ||= words.title;
  const view = new View(find(main, "[data-panel]"));
  const clock = startClock();
  /** @type {ReturnType<typeof poll> | undefined} */
  let polling;

  async function load() {
    const path = viewPath();
    polling?.stop();
    /** @type {[FrontPage, void]} */
    const [front] = await Promise.all([read(path), clock]);
    if (path !== viewPath()) return;
    view.show(front);
    polling?.stop();
    polling = poll(path, pollMs, (/** @type {FrontPage} */ latest) => view.show(latest));
  }

  const follow = () => load().catch((error) => view.fail(error));
  addEventListener("popstate", follow);
  view.node.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="?"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.getAttribute("href"));
    await follow();
    if (link.closest(".front-tabs")) return;
    view.node.scrollIntoView();
    view.node.querySelector("h2")?.focus({ preventScroll: true });
  });
  await load();
  tick(view.node, () => view.draw());
}

class View {
  /** All of the last answer that cannot be changed in place. */
  #outline = "";
  /** @type {FrontSale[]} */
  #sales = [];
  /** @type {SaleRows[]} */
  #rows = [];

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
  }

  /** @param {FrontPage} front */
  show(front) {
    const counts = ["stock", "allotted", "state"];
    // The day is part of it, since the tabs say "Today".
    const outline = new Date(now()).toDateString() + JSON.stringify(front, (key, value) => (counts.includes(key) ? undefined : value));
    if (outline !== this.#outline) this.#build(front);
    this.#outline = outline;
    this.#sales = front.sections.flatMap((section) => section.sales);
    this.draw();
  }

  draw() {
    this.#rows.forEach((rows, i) => rows.draw(this.#sales[i]));
  }

  /** @param {unknown} error */
  fail(error) {
    this.#outline = "";
    fill(this.node, failure(error));
  }

  /**
   * Keeps the keyboard's focus, and how far the tabs are scrolled.
   * @param {FrontPage} front
   */
  #build({ tabs, sections, currency }) {
    const focused = this.node.querySelector("a:focus")?.getAttribute("href");
    const scrolled = this.node.querySelector(".front-tabs")?.scrollLeft;
    this.#rows = [];
    const parts = sections.map((section) => {
      const rows = section.sales.map((sale) => new SaleRows(sale, currency));
      this.#rows.push(...rows);
      const list = el("ul", { class: "front-rows" }, ...rows.map(({ node }) => node));
      return el("section", { class: "stack" }, el("h2", { tabindex: -1 }, titleOf(section.tab)), list, pager(section));
    });
    const empty = parts.length === 0 && el("div", { class: "empty" }, el("h2", {}, words.emptyTitle), el("p", {}, words.empty));
    const bar = tabBar(tabs, sections[0]?.tab);
    fill(this.node, tabs.length > 0 && bar, ...parts, empty);
    const current = bar.querySelector("a[aria-current]");
    bar.scrollLeft = scrolled ?? (current instanceof HTMLElement ? current.offsetLeft - bar.clientWidth / 3 : 0);
    [...this.node.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}
