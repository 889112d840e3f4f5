// The console's words for the shop's settings.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  /** @type {Phrase} */
  lead: (currency) => `Prices are in ${currency}.`,
  shop: "Shop",
  name: "Shop name",
  heading: "Front page heading",
  headingHint: "Empty for “Flash sales”, in each shopper’s language.",
  zone: "Time zone",
  zoneHint: "Used for times in the console and in mail, and for new sales.",
  colour: "Colour",
  colourHint: "Shaded as needed to stay readable. Empty for the default.",
  pickColour: "Pick a colour",
  seller: "Seller",
  sellerHint: "Your legal name and address, as receipts show them.",
  contact: "Contact email",
  contactHint: "Shoppers see it, and their replies to the shop’s mails go there.",
  footer: "Footer lines",
  footerHint: "At the foot of every page, such as a phone or an ICP number. Write a link as [words](https://…).",
  save: "Save settings",
  saved: "Settings saved.",
  logo: {
    title: "Logo",
    file: "Logo file",
    hint: "JPEG, PNG, WebP or GIF, up to 10 MiB.",
    current: "The current logo",
    question: "Remove the logo?",
    remove: "Remove logo",
    removed: "Logo removed.",
    upload: "Upload logo",
    saved: "Logo saved.",
  },
  picture: {
    title: "Front page picture",
    file: "Picture file",
    hint: "It is shown three times as wide as it is tall, and in link previews. JPEG, PNG, WebP or GIF, up to 10 MiB.",
    current: "The current picture",
    question: "Remove the picture?",
    remove: "Remove picture",
    removed: "Picture removed.",
    upload: "Upload picture",
    saved: "Picture saved.",
  },
};
