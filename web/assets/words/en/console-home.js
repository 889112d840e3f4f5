// The words of the console’s home page.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  title: "Today",
  /** @type {Phrase} */
  lead: (zone) => `The orders placed since midnight in ${zone}, without tests.`,
  newSale: "New sale",
  onNow: "On now",
  next: "Next",
  seeAll: "See them all",
  orders: "Orders",
  /** @type {Phrase} */
  ordersCounted: (count) => `Orders: ${count}`,
  unitsSold: "Units sold",
  unitsHeld: "Units held",
  paid: "Paid",
  refunded: "Refunded",
  needsYou: "Needs you",
  nothing: "Nothing needs you now.",
  toShip: "Orders to ship",
  drafts: "Drafts that shoppers cannot see yet",
  setup: "Set-up to mend before sale day",
};
