// The words of an address's fields, at checkout and in the console.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  /** @type {import("../../messages.js").ByCode} by a field's label in its country's format */
  labels: {
    name: "Full name",
    country: "Country",
    line1: "Street address",
    line2: "Flat, floor or company",
    email: "Email",
    phone: "Phone",
    city: "Town or city",
    post_town: "Post town",
    district: "District",
    suburb: "Suburb",
    neighborhood: "Neighbourhood",
    townland: "Townland",
    village_township: "Village or township",
    region: "State or province",
    province: "Province",
    state: "State",
    area: "Area",
    county: "County",
    department: "Department",
    do_si: "Province or city",
    emirate: "Emirate",
    island: "Island",
    oblast: "Oblast",
    parish: "Parish",
    prefecture: "Prefecture",
    postcode: "Postcode",
    zip: "ZIP code",
    pin: "PIN code",
    eircode: "Eircode",
  },
  /** @type {Phrase} */
  optional: (label) => `${label} (optional)`,
  /** @type {Phrase} */
  required: (label) => `${label} is required.`,
  choose: "Choose…",
  chooseCountry: "Choose a country",
  /** @type {import("../../messages.js").ByReason} */
  reasons: {
    not_an_email: "That doesn’t look like an email address.",
    not_a_phone: "Enter a number that the carrier can call.",
    not_a_postcode: ({ example }) => `That doesn’t fit this country, where one looks like ${example}.`,
    address_limit: "This sale allows one shopper for each address, so we can’t send your order here. If that seems wrong, ask the shop while your order is held.",
    not_a_country: "We don’t know that country. Please choose another.",
    too_long: ({ most }) => `This can have at most ${most} characters.`,
    not_one_line: "This has characters that we can’t use.",
    has_nul: "This has characters that we can’t use.",
  },
};
