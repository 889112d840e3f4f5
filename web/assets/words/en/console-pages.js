// The console's words for the merchant's own pages.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  lead: "Your imprint, terms, privacy notice, returns policy, or any other page. The shop’s footer links to each.",
  none: "No pages yet. The shop comes with no legal text, so write what your country asks for.",
  add: "New page",
  title: "Title",
  address: "Address",
  slug: "Name in the address",
  slugHint: "Such as terms, for /pages/terms. It cannot be changed later.",
  text: "Text",
  textHint: "In Markdown: ## Heading, **bold**, - list item, [link](https://…). HTML is shown as text.",
  atCheckout: "Show at checkout",
  atCheckoutHint: "It is one of the terms, above the button that pays.",
  preview: "Preview",
  view: "View page",
  publish: "Publish page",
  save: "Save page",
  published: "Page published.",
  saved: "Page saved.",
  /** @type {Phrase} */
  deleteTitle: (title) => `Delete “${title}”?`,
  deleteMessage: "Its text is gone for good, and links to it stop working.",
  deletePage: "Delete page",
  deleted: "Page deleted.",
};
