// The words of <seckill-sale>, for when it cannot show a sale or sign a shopper in.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  /** @type {Phrase} */
  notAllowed: (origin) => `This site may not show the sale yet. The shop must add ${origin} to SECKILL_ALLOWED_ORIGINS.`,
  /** @type {Phrase} */
  noSale: (id) => `The shop has no sale “${id}”. It may have been withdrawn.`,
  noSignIn: "We couldn’t sign you in to this sale.",
};
