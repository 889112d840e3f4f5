// The words of the front page.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  title: "Flash sales",
  emptyTitle: "No sales right now",
  empty: "Check back soon for the next one.",
  byTime: "Sales by time",
  /** @type {ByCode} */
  tabs: { open: "Now", later: "Later", ended: "Past" },
  /** @type {ByCode} */
  sections: { open: "Open now", later: "Later on", ended: "From the past week" },
  /** @type {Phrase} */
  products: (count) => `${count} products`,
  buy: "Buy",
  enter: "Enter",
  join: "Join",
  view: "View",
  previous: "Previous",
  next: "Next",
  /** @type {(page: string, pages: string) => string} */
  pageOf: (page, pages) => `Page ${page} of ${pages}`,
};
