// The words of the console's catalog.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  newProduct: "New product",

  edit: {
    noDescription: "No description.",
    details: "Details",
    title: "Title",
    description: "Description",
    save: "Save details",
    removeLast: "Remove the last",
    /** @type {Phrase} */
    variant: (number) => `Variant ${number}`,
    create: "Create product",
    created: "Product created. Add its pictures next.",
    restore: "Restore",
    restored: "Restored.",
    archiveTitle: "Archive this product?",
    archiveMessage: "It leaves the catalog and can be in no new sale. Its orders are kept, and you can restore it.",
    archiveAction: "Archive product",
    archived: "Archived.",
    archive: "Archive",
    schedule: "Schedule a sale",
  },

  list: {
    search: "Search by title or SKU",
    showArchived: "Show archived",
    product: "Product",
    none: "No products found.",
    add: "Add a product",
    exportAll: "Export",
    importFile: "Import",
  },

  options: {
    hint: "What shoppers choose by, such as “Colour, Size”. Up to three, with commas between them.",
    tooMany: "Name at most three options.",
    repeated: "Name each option once.",
    mainPicture: "The product’s main picture",
    title: "The variants’ options",
    save: "Save options",
  },

  pictures: {
    title: "Pictures",
    none: "No pictures yet.",
    hint: "JPEG, PNG, WebP or GIF, up to 10 MiB each. The first is the main one.",
    add: "Add pictures",
    /** @type {Phrase} */
    numbered: (number) => `Picture ${number}`,
    removeMessage: "An uploaded picture is deleted, unless an order or another product shows it.",
    /** @type {Phrase} */
    removeTitle: (number) => `Remove picture ${number}?`,
    removeAction: "Remove picture",
    /** @type {Phrase} */
    earlier: (number) => `Move picture ${number} earlier`,
    /** @type {Phrase} */
    later: (number) => `Move picture ${number} later`,
    /** @type {Phrase} */
    remove: (number) => `Remove picture ${number}`,
    saved: "Pictures saved.",
    conflict: "Somebody else has changed the pictures, so nothing was saved. Here they are as they stand now.",
    /** @type {Phrase} */
    eraseRemoved: (number) => `Delete removed picture ${number}`,
    /** @type {Phrase} */
    removed: (number) => `Removed picture ${number}`,
    past: "Removed, but still shown by the orders that were made with them:",
    eraseTitle: "Delete this picture for good?",
    eraseMessage: "The orders that were made with it then show no picture.",
    eraseAction: "Delete picture",
    erased: "Picture deleted.",
    /** @type {Phrase} */
    sending: (file) => `Sending ${file}…`,
    /** @type {(file: string, cause: string) => string} */
    failed: (file, cause) => `${file}: ${cause}`,
    /** @type {(saved: string, all: string) => string} */
    partlySaved: (saved, all) => `Saved ${saved} of ${all}.`,
  },

  giveaway: {
    allow: "Allow a price of 0",
    unconfirmed: "To give this away, tick “Allow a price of 0”.",
  },

  variants: {
    title: "Variants",
    variant: "Variant",
    standard: "Standard",
    name: "Name",
    nameHint: "Optional if it has options, or is the only variant.",
    sku: "SKU",
    skuHint: "Optional.",
    price: "Price",
    stock: "Stock",
    inStock: "In stock",
    options: "Options",
    picture: "Picture",
    unnamed: "Give it a name, by which shoppers can tell it from the other variants.",
    adjust: "Adjust stock",
    stockHint: "Stock counts the units that are in no sale.",
    add: "Add a variant",
    addTitle: "New variant",
    addAction: "Add variant",
    archived: "Archived",
    archivedHint: "Left out of new sales.",
    /** @type {Phrase} */
    editTitle: (variant) => `Edit ${variant}`,
    save: "Save variant",
    /** @type {Phrase} */
    adjustTitle: (variant) => `Adjust the stock of ${variant}`,
    delta: "Units to add",
    /** @type {Phrase} */
    deltaHint: (units) => `${units} in stock. A minus sign takes units away.`,
    saveStock: "Save stock",
    /** @type {Phrase} */
    tooFew: (units) => `Only ${units} can be taken away.`,
  },
};
