// The words of the console's pages that list, make, copy and publish sales.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  newSale: "New sale",
  copySale: "Copy this sale",
  published: "Published.",
  pasteTable: "Paste a table",

  addItem: {
    variant: "Variant",
    variantHint: "Of this sale’s products, or of those that you search for.",
    none: "There is no variant here that is not in the sale. Search for another product.",
    /** @type {Phrase} */
    inStock: (units) => `${units} in stock.`,
    find: "Find another product",
    title: "Add a variant to this sale",
    message: "Its units come out of stock. It cannot be taken out of the sale again, though its units can.",
    action: "Add to the sale",
    choose: "Search for a product, and choose one of its variants.",
  },

  codes: {
    code: "Code",
    use: "Use",
    buysFrom: "Buys from",
    withdraw: "Withdraw",
    noMatch: "No code starts like that, and no email of a shopper who used one.",
    none: "This sale has no access codes.",
    search: "Code or email starts with",
    makeShared: "Make a shared code",
    makeSingleUse: "Make single-use codes",
    download: "Download all",
    closed: "This sale is closed, so its codes give nothing.",
    forPresale: "Everyone can take part in this sale without a code. A code with a presale time lets its holders buy before the start. Only to shut out those who have none, ask for a code under Edit.",
    forNothing: "Everyone can take part in this sale without a code. A code gives nothing more. Only to shut out those who have none, ask for a code under Edit.",
    unused: "Unused",
    shared: "Shared",
    /** @type {Phrase} */
    shopper: (id) => `Shopper ${id}`,
    start: "The start",
    sharedHint: "Anyone who knows it may use it. Case, spaces and dashes do not count.",
    sharedTitle: "A shared code",
    howMany: "How many",
    howManyHint: "Up to 10,000 at once. Each is random, and for one shopper.",
    singleUseTitle: "Single-use codes",
    presale: "Presale from",
    /** @type {Phrase} */
    presaleHint: (zone) => `Optional, in ${zone}. Holders may buy from then, before the start.`,
    create: "Create",
    madeOne: "Made 1 code.",
    /** @type {Phrase} */
    made: (codes) => `Made ${codes} codes.`,
    leaked: "If it has leaked, go back, make a new code and send it to the rightful holders first.",
    /** @type {Phrase} */
    withdrawTitle: (code) => `Withdraw ${code}?`,
    withdrawal: "Nobody can use it again. Whoever has entered it but not bought loses access too, within 10 minutes, or 10 minutes into its presale. Orders and entries stay.",
    withdrawAction: "Withdraw code",
    withdrawn: "Code withdrawn.",
  },

  columns: {
    sale: "Sale",
    state: "State",
    taken: "Taken",
    /** @type {(mode: string, products: string) => string} */
    kind: (mode, products) => `${mode} · ${products} products`,
    /** @type {(taken: string, all: string) => string} */
    share: (taken, all) => `${taken} of ${all}`,
  },

  copy: {
    publish: "Publish the copies",
    saveDrafts: "Save as drafts",
    /** @type {Phrase} */
    draftsSaved: (copies) => `Drafts saved: ${copies}.`,
    /** @type {Phrase} */
    published: (copies) => `Copies published: ${copies}.`,
    same: "Each copy has this sale’s products, prices, units and rules.",
    noCodes: "Access codes are not copied: each copy needs its own.",
    beacon: "If it uses drand, each copy does too. Any other beacon is not copied.",
    staysDraft: "This sale itself stays a draft.",
    withChanges: "Make one copy with changes",
    /** @type {(from: string, lastDay: string, to: string) => string} */
    overnight: (from, lastDay, to) => `${from} until ${lastDay}, ${to}`,
    leftOut: {
      /** @type {(time: string, day: string) => string} */
      passed: (time, day) => `No copy at ${time} on ${day}, as it has passed.`,
      /** @type {(time: string, day: string) => string} */
      skipped: (time, day) => `No copy at ${time} on ${day}, as the clocks skip it.`,
      /** @type {(time: string, day: string) => string} */
      taken: (time, day) => `No copy at ${time} on ${day}, as this sale or another copy starts then.`,
    },
    one: "1 copy",
    /** @type {Phrase} */
    several: (copies) => `${copies} copies`,
    list: "The copies",
    /** @type {Phrase} */
    total: (units) => `The copies take ${units} units out of stock now.`,
    /** @type {Phrase} */
    lacking: (variants) => `Variants with too few: ${variants}. Add stock, or choose fewer days or times.`,
    enough: "There is enough of each.",
    item: "Item",
    justAdded: "A variant that was just added",
    archived: "Archived, so it is left out.",
    needed: "Needed",
    inStock: "In stock",
    shortBy: "Short by",
    stock: "Stock",
  },

  edit: {
    saveDraft: "Save as draft",
    publish: "Publish now",
    publishAndRepeat: "Publish and repeat",
    draftSaved: "Draft saved.",
    copied: "A copy, at the same time on the same day of a later week.",
    beaconNotCopied: "Its beacon is not copied: choose one below.",
    closed: "This sale is closed, and can no longer be changed.",
    save: "Save changes",
    addedSince: "A product that was added since",
    defaultMethods: "The default",
    anyCountry: "Any country",
    /** @type {Phrase} */
    priceOf: (item) => `Sale price of ${item}`,
    fee: "Shipping fee",
    shipsTo: "Ships to",
  },

  firstSteps: {
    title: "First steps",
    brand: "Make the shop yours",
    brandLead: "Give it a name, a logo, a colour and a time zone.",
    settings: "Open settings",
    stock: "Add what you sell",
    stockLead: "Bring a CSV file from Shopify or WooCommerce, or type in one product.",
    importFile: "Import a file",
    addProduct: "Add a product",
    schedule: "Schedule a sale",
    scheduleLead: "Set its price, units and time. It stays a draft until you publish it.",
  },

  forAll: {
    discount: "Discount for all (%)",
    discountHint: "Off each list price.",
    discountFault: "Enter a percentage from 0 to 100.",
    units: "Units for all",
    unitsHint: "Of each variant, or its whole stock if that is less.",
    unitsFault: "Enter a whole number.",
  },

  items: {
    /** @type {Phrase} */
    tooMany: (most) => `A sale takes at most ${most} products.`,
    noneAdded: "None of these was added.",
    hint: "Units come out of stock, and those unsold go back. Leave Units empty to leave a variant out.",
    products: "Products",
    prices: "Prices and units",
    onPages: "On the shop’s pages",
    chooseOne: "Choose at least one product.",
    giveUnits: "Give at least one variant some units.",
    leadWithoutUnits: "This product has no units in the sale. Choose another.",
    remove: "Remove this product",
    /** @type {Phrase} */
    chosen: (products) => `Products chosen: ${products}.`,
    noneChosen: "No product is chosen yet.",
    /** @type {Phrase} */
    overStock: (most) => `Enter 0 to ${most}, which is all there is in stock.`,
    storedHint: "Orders already placed keep their prices. Units and variants are added on the Live tab.",
    /** @type {(price: string, units: string) => string} */
    inStock: (price, units) => `${price} · ${units} in stock`,
    /** @type {(price: string, units: string) => string} */
    left: (price, units) => `${price} · ${units} left`,
    noPrice: "No price",
    /** @type {Phrase} */
    oneUnit: (prices) => `${prices} · 1 unit`,
    /** @type {(prices: string, units: string) => string} */
    units: (prices, units) => `${prices} · ${units} units`,
    leftOut: "Left out, as it has no units",
  },

  list: {
    running: "On now",
    upcoming: "Upcoming",
    drafts: "Drafts",
    over: "Over",
    withdrawn: "Withdrawn",
    noMatch: "No sale matches that.",
    showAll: "Show all",
    none: "There are no sales yet.",
    search: "Title, product or SKU",
    stage: "Stage",
    current: "Current",
    from: "From",
    to: "To",
  },

  methods: {
    lapsed: "Not set up, so shoppers are not offered it.",
    /** @type {Phrase} */
    chosen: (methods) => `Shoppers get: ${methods}.`,
    /** @type {Phrase} */
    byDefault: (methods) => `By default, with this time to pay, shoppers get: ${methods}.`,
    none: "Shoppers get no way to pay until one is set up. You can still mark their orders paid.",
    rule: "The default leaves out a way that would lengthen the hold, unless the shop has no other.",
    legend: "Offer (tick none for the default)",
    /** @type {Phrase} */
    lengthens: (time) => `Lengthens a shorter hold to ${time}, so one press can keep a unit from others for that long.`,
  },

  unpayable: {
    title: "Publish with no way to pay?",
    editTitle: "Save with no way to pay?",
    warning: "This sale costs money, but has no way to pay. Shoppers can order, and their orders lapse unless you mark them paid in time.",
    setUp: "See how to set one up",
    publish: "Publish anyway",
    save: "Save anyway",
  },

  naming: {
    titleHint: "Optional. Without one, the sale goes by its lead product.",
    leadHint: "Its picture heads the sale.",
    maxOrdersHint: "How many different ones a shopper may order. It is fixed from the first order on.",
  },

  pastTimes: {
    /** @type {Phrase} */
    passed: (now) => `This has passed: it is now ${now}. Check the year, and AM or PM.`,
    drawEnds: "Entries close and the winners are drawn. That cannot be undone.",
    saleEnds: "Selling stops. After 10 minutes the sale closes for good, and its units go back to the product.",
    /** @type {Phrase} */
    keepEnd: (time) => `Keep the end at ${time}`,
    endNow: "End it now",
    /** @type {Phrase} */
    endAt: (time) => `End at ${time}`,
    halfDayLater: "That is 12 hours later than you typed.",
    endTitle: "That end has passed",
    /** @type {(time: string, now: string) => string} */
    typed: (time, now) => `You typed ${time}, and it is now ${now}.`,
    meant: "What did you mean?",
    openTitle: "Open the sale at once?",
    /** @type {(start: string, now: string) => string} */
    opens: (start, now) => `Its start, ${start}, has passed: it is now ${now}. It opens to shoppers as soon as you save. To open it later, go back and change the start.`,
    open: "Open it now",
  },

  paste: {
    message: "Copy three columns from a spreadsheet: the SKU, the sale price and the units. A header is optional.",
    table: "Table",
    add: "Add these",
    /** @type {(row: string, fault: string) => string} */
    inRow: (row, fault) => `Row ${row}: ${fault}`,
    /** @type {(rows: string, fault: string) => string} */
    inRows: (rows, fault) => `Rows ${rows}: ${fault}`,
    /** @type {Phrase} */
    more: (faults) => `And ${faults} more.`,
  },

  picker: {
    placeholder: "Title or SKU",
    list: "Products found",
    find: "Find products",
    /** @type {Phrase} */
    newest: (products) => `The newest ${products} are shown. Search for the others.`,
    /** @type {Phrase} */
    found: (products) => `Found: ${products}.`,
    /** @type {Phrase} */
    inStock: (units) => `${units} in stock`,
    /** @type {(variants: string, units: string) => string} */
    variants: (variants, units) => `${variants} variants · ${units} in stock`,
    all: "Choose all found",
  },

  preview: {
    open: "Open in the shop",
    seen: "What shoppers see",
    rules: "Rules",
    draftClosed: "This draft has closed, and its units are back in stock. Copy it to try again.",
    draftPassed: "This draft’s end has passed. Give it a later one to publish it, or discard it to free its units.",
    draft: "This is a draft. Shoppers cannot see it until it is published.",
    product: "Product",
    noBuying: "Nothing is bought in a preview",
    needs: "Buyers need",
    account: "An account",
    captcha: "a captcha",
    code: "an access code",
    email: "a confirmed email address",
    accountsBefore: "Accounts made before",
    rate: "Let in each second",
    waitlist: "Waitlist",
    noMethods: "None yet",
    /** @type {(fee: string, countries: string) => string} */
    shipsTo: (fee, countries) => `${fee} to ${countries}`,
    /** @type {Phrase} */
    shipsAnywhere: (fee) => `${fee} to any country`,
    discardTitle: "Discard this draft?",
    discardMessage: "Its units go back into stock.",
    discardAction: "Discard draft",
    discarded: "Draft discarded.",
    discard: "Discard",
    changeTimes: "Change the times",
    addStock: "Add stock to publish it",
    /** @type {Phrase} */
    opensNow: (start) => `Shoppers see it at once, and it opens at once too, as its start (${start}) has passed. It cannot become a draft again.`,
    /** @type {Phrase} */
    opensLater: (start) => `Shoppers see it at once, and it is open from ${start}. It cannot become a draft again.`,
    publishTitle: "Publish this sale?",
    publishAction: "Publish sale",
    publish: "Publish",
  },

  rules: {
    firstCome: "Orders are taken as they arrive.",
    queue: "People rank what they wish for, and those who come before the start are shuffled. At each turn the shop holds the first wish that is left, so speed buys nothing.",
    draw: "People enter while it is open. Winners are drawn at the end, and anyone can check the draw on its page.",
    drand: "A public source of random values. The shop fetches one by itself a minute or so after entries close, so its server must reach the internet.",
    named: "A value that I enter",
    namedHint: "The draw waits until you type it in.",
    noBeacon: "None",
    noBeaconHint: "The draw is made as soon as entries close. Shoppers must trust you not to have tried out entries of your own beforehand.",
    source: "Public random value (beacon)",
    beaconHint: "Name a public random value that nobody can know until entries close, such as a lottery result.",
    waitlistHint: "Units that come back go to those in line. Turning it off stops people joining, and those who already wait keep their turn.",
    accountsHint: "Optional. Keeps out accounts made for this sale.",
    how: "How it sells",
    who: "Who may buy",
    codeHint: "Make the codes on the sale’s Codes tab.",
    emailHint: "At the large mail providers, plus tags and the like count as one mailbox.",
    addressHint: "A second shopper cannot check out to the same household, unless you let their order through.",
    nameBeacon: "Name the value that you will enter.",
    holdHint: "Then unpaid units go back on sale. A hold for a wish lasts at least 30 minutes.",
    holdFault: "Enter a time from 1 second to 30 days.",
  },

  schedule: {
    title: "When",
    zoneHint: "Shoppers see the times on their own clocks.",
    reshuffles: "A start in the future stops letting people in, and shuffles everyone again then.",
    endsEarly: "The sale must end after it starts.",
    chooseOne: "Choose one of the two.",
    checkYear: "Check the year. Type all four of its digits.",
    /** @type {Phrase} */
    skipped: (zone) => `This time does not exist in ${zone}: the clocks skip it. Choose an earlier or a later one.`,
    /** @type {Phrase} */
    meaning: (time) => `That is ${time}.`,
    /** @type {(zone: string, offset: string) => string} */
    first: (zone, offset) => `The first (${zone}, UTC${offset})`,
    /** @type {(zone: string, offset: string) => string} */
    second: (zone, offset) => `The second (${zone}, UTC${offset})`,
    which: "The clocks go back, so this time happens twice. Which one?",
  },

  shipping: {
    /** @type {Phrase} */
    remove: (country) => `Remove ${country}`,
    only: "Ships only to",
    anywhere: "Ships anywhere, until you add a country.",
    add: "Add",
    fee: "Fee for each order",
  },

  timetable: {
    /** @type {(time: string, day: string) => string} */
    skipped: (time, day) => `${time} on ${day} does not exist: the clocks go forward past it.`,
    /** @type {(time: string, day: string) => string} */
    repeated: (time, day) => `${time} on ${day} happens twice: the clocks go back.`,
    later: "Start later",
    laterHint: "By as much as the clocks go forward.",
    leaveOut: "Make no copy then",
    first: "The first time",
    second: "The second time",
    title: "When the copies run",
    times: "Start times",
    /** @type {Phrase} */
    timesHint: (zone) => `One or more, such as 10:00, 14:00, 20:00. They are in ${zone}.`,
    firstDay: "First day",
    lastDay: "Last day",
    weekdays: "On",
    length: "Each lasts",
    lengthFault: "Enter a length from 1 minute to 366 days.",
    dateFault: "Enter a date, with all four digits of its year.",
    lastTooEarly: "The last day cannot be before the first.",
    lastTooLate: "The last day must be within two years of the first.",
    noDays: "None of the days from the first to the last is ticked.",
    noTimes: "Enter a time, such as 10:00.",
    /** @type {Phrase} */
    notATime: (text) => `“${text}” is not a time of day. Write one like 09:30 or 20:00.`,
  },

  fields: {
    title: "Title",
    lead: "Lead product",
    maxOrders: "Products for each shopper",
    price: "Sale price",
    units: "Units",
    starts: "Starts",
    ends: "Ends",
    zone: "Time zone",
    mode: "Mode",
    rate: "People let in each second",
    beacon: "Beacon",
    waitlist: "Keep a waitlist",
    maxQuantity: "Most units in one order",
    hold: "Time to pay",
    captcha: "Ask for a captcha",
    code: "Ask for an access code",
    email: "Ask for a confirmed email address",
    onePerAddress: "One shopper for each address",
    accountsBefore: "Only accounts made before",
    methods: "Ways to pay",
    shipping: "Shipping",
  },

  length: {
    unit: "Counted in",
    days: "days",
    hours: "hours",
    minutes: "minutes",
    seconds: "seconds",
  },
};
