// The words of the console’s import.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  title: "Import products",
  lead: "From Shopify, WooCommerce, Etsy, this shop’s own export or any other table. Nothing is stored until you have seen a preview.",
  file: "File",
  fileLabel: "Workbook or CSV file",
  fileHint: "Up to 64 MiB and 200,000 rows.",
  tooLarge: "This file is over 64 MiB. Split it, and import each part.",
  encoding: "Encoding",
  encodingHint: "Change it if a CSV file’s text comes out garbled.",
  encodings: {
    gbk: "GBK (Simplified Chinese)",
    gb18030: "GB18030 (Simplified Chinese)",
    big5: "Big5 (Traditional Chinese)",
    shift_jis: "Shift JIS (Japanese)",
    "euc-kr": "EUC-KR (Korean)",
    "windows-1252": "Windows-1252 (Western European)",
    "windows-1250": "Windows-1250 (Central European)",
    "windows-1251": "Windows-1251 (Cyrillic)",
  },
  progress: "Progress",
  choose: "Choose a file to see what it holds.",
  checking: "Checking every row…",
  storing: "Storing the products…",
  allSkipped: "There is nothing to import, as every row is skipped.",
  ready: "The file is ready to import. Nothing is stored yet.",
  faultyLeftOut: "The faulty rows are left out.",
  allOrNone: "Either all of it is stored, or none.",
  notYet: "Nothing is stored yet.",
  notStored: "Nothing was stored.",
  skip: "Skip these rows",
  skipHint: "You then see a preview of the rest.",
  errors: "Errors",
  errorsLead: "Mend these in the file and choose it again, or skip them.",
  /** @type {Phrase} */
  sending: (percent) => `Sending the file: ${percent}`,
  /** @type {Phrase} */
  start: (count) => (count === "1" ? "Import 1 product" : `Import ${count} products`),
  /** @type {Phrase} */
  done: (count) => (count === "1" ? "Imported 1 product." : `Imported ${count} products.`),

  columns: {
    change: "Change columns",
    title: "Which column is which?",
    lead: "A title and a price are needed. Several columns may be pictures, or make up the variant.",
    use: "Preview with these columns",
    leaveOut: "Leave out",
    unknown: "The shop does not know this layout. Say below which column is which.",
    /** @type {Phrase} */
    missing: (columns) => `The shop found no ${columns} column. Say below which column is which.`,
    /** @type {(first: string, second: string) => string} */
    twice: (first, second) => `“${first}” and “${second}” seem to be one thing. Say below which to take.`,
    /** @type {Phrase} */
    dropped: (what) => `This file seems to have ${what} that would be left out. Check the columns below, or import without.`,
    /** @type {Phrase} */
    numbered: (number) => `Column ${number}`,
    /** @type {Record<string, string>} */
    without: {
      stock: "Import without stock",
      pictures: "Import without pictures",
    },
    meanings: {
      title: "Title",
      price: "Price",
      stock: "Stock",
      pictures: "Pictures",
      description: "Description",
      variant: "Variant, such as a size",
      sku: "SKU",
      handle: "Handle, which groups rows",
      status: "Shopify’s status",
      type: "WooCommerce’s type",
      parent: "WooCommerce’s parent",
      id: "WooCommerce’s ID",
      summary: "WooCommerce’s short description",
    },
  },

  report: {
    format: "Format",
    formats: {
      shopify: "Shopify",
      woocommerce: "WooCommerce",
      etsy: "Etsy",
      seckill: "This shop",
      other: "Your columns",
    },
    product: "Product",
    products: "Products",
    variants: "Variants",
    units: "Units",
    lowestPrice: "Lowest price",
    isNew: "New",
    isKnown: "In the shop",
    skipped: "Skipped",
    skippedLead: "These rows will not be imported.",
    differences: "Differences",
    differencesLead: "Where the file and the shop disagree.",
    notices: "Notices",
    noticesLead: "These do not stop the import.",
    note: "Note",
    rows: "Rows",
    column: "Column",
    /** @type {(added: string, changed: string) => string} */
    changes: (added, changed) => `${added} new, ${changed} changed`,
    /** @type {Phrase} */
    first: (count) => `The first ${count} products`,
    /** @type {(rows: string, more: string) => string} */
    moreRows: (rows, more) => `${rows} and ${more} more`,
    /** @type {Phrase} */
    moreNotes: (more) => `… and ${more} more`,
  },
};
