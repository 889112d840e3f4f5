// The words of the console's pages that list, ship and refund orders.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */
/** @typedef {(shown: string, n: number) => string} Counted gets a number as it is shown, and as a value for the plural */

export default {
  labels: {
    order: "Order",
    shopper: "Shopper",
    placed: "Placed",
    total: "Total",
    amount: "Amount",
    reference: "Reference",
    carrier: "Carrier",
    tracking: "Tracking number",
    restock: "Put the units back in stock",
    markShipped: "Mark shipped",
  },

  list: {
    noMatch: "No order matches.",
    none: "No orders yet.",
    shipMany: "Ship many",
    exportAll: "Export this list",
    everyones: "Show everyone’s",
    daysReversed: "“Placed until” must not be before “Placed from”.",
    search: "Name, address, email or number",
    from: "Placed from",
    until: "Placed until",
    needsAttention: "Needs attention",
    oneShopper: "Only one shopper’s.",
  },

  selection: {
    all: "Tick all that match",
    exportTicked: "Export ticked",
    cancel: "Cancel ticked",
    refund: "Refund ticked",
    block: "Block their shoppers",
    allTicked: "All that match, shown or not",
    /** @type {Phrase} */
    tick: (id) => `Tick ${id}`,
    /** @type {Phrase} */
    ticked: (orders) => `${orders} ticked`,
    /** @type {Phrase} */
    tooMany: (most) => `More than ${most} orders match. Narrow the list first.`,
    /** @type {Phrase} */
    counting: (orders) => `Counting: ${orders}`,
    /** @type {Phrase} */
    tooManyToExport: (most) => `Tick at most ${most} orders, or export the whole list.`,
  },

  bulk: {
    /** @type {Counted} */
    orders: (shown, n) => `${shown} ${n === 1 ? "order" : "orders"}`,
    /** @type {Counted} */
    shoppers: (shown, n) => `${shown} ${n === 1 ? "shopper" : "shoppers"}`,
    /** @type {(orders: string, why: string) => string} */
    leftOut: (orders, why) => `${orders} will be left out: ${why}`,
    final: "This cannot be undone.",
    /** @type {Phrase} */
    question: (what) => `${what}?`,
    /** @type {Phrase} */
    cancel: (orders) => `Cancel ${orders}`,
    /** @type {Phrase} */
    confirmCancel: (orders) => `Yes, cancel ${orders}`,
    released: "Their units are released to other shoppers, and each shopper gets a mail.",
    onlyHeld: "only held orders can be cancelled, and paid ones are refunded.",
    /** @type {Phrase} */
    noneToCancel: (why) => `Nothing to cancel: ${why}`,
    /** @type {Phrase} */
    refund: (orders) => `Refund ${orders}`,
    /** @type {Phrase} */
    confirmRefund: (orders) => `Yes, refund ${orders}`,
    /** @type {Phrase} */
    goesBack: (sum) => `${sum} goes back, and each shopper gets a mail.`,
    /** @type {Phrase} */
    byHand: (sum) => `Of that, ${sum} is yours to send, and then to confirm.`,
    /** @type {Counted} */
    stayOut: (shown, n) => `The units of ${shown} shipped ${n === 1 ? "order" : "orders"} stay out, until you restock them one by one.`,
    onlyPaid: "only paid and shipped orders can be refunded.",
    /** @type {Phrase} */
    noneToRefund: (why) => `Nothing to refund: ${why}`,
    /** @type {Phrase} */
    block: (shoppers) => `Block ${shoppers}`,
    /** @type {Phrase} */
    confirmBlock: (shoppers) => `Yes, block ${shoppers}`,
    blocking: "They get a mail, are signed out, and cannot sign in until you unblock them. Their orders stay as they are.",
    nobodyToBlock: "Nobody to block: these accounts are deleted.",
  },

  progress: {
    stop: "Stop",
    close: "Close",
    unanswered: "No answer came, so it may or may not be done.",
    cause: "Why not",
    safe: "Doing it again is safe, and leaves out what is done.",
    /** @type {(done: string, all: string) => string} */
    done: (done, all) => `Done: ${done} of ${all}.`,
    /** @type {Phrase} */
    failed: (orders) => `Failed: ${orders}.`,
    /** @type {Phrase} */
    untried: (orders) => `Not tried: ${orders}.`,
  },

  detail: {
    /** @type {Phrase} */
    title: (id) => `Order ${id}`,
    test: "This is a test order: a test shopper placed it, or a test payment bought it. Send no goods for it.",
    confirming: "The time to pay is over. The order keeps its units until the provider has said whether it was paid, for at most 10 minutes.",
    summary: "Summary",
    subject: "Id on your site",
    sku: "SKU",
    heldUntil: "Held until",
    returned: "Units returned",
    subtotal: "Subtotal",
    shipping: "Shipping",
    waived: "Shipping waived",
    /** @type {Phrase} */
    each: (price) => `${price} each`,
    /** @type {(some: string, all: string) => string} */
    share: (some, all) => `${some} of ${all}`,
    /** @type {Phrase} */
    joined: (fee) => `${fee}, as it joined `,
  },

  actions: {
    markPaid: "Mark paid",
    confirmCheckout: "Confirm checkout",
    paid: "The order is paid.",
    extend: "Extend hold",
    extendTitle: "Extend this hold",
    extended: "The hold is extended.",
    letThrough: "Let through",
    letThroughTitle: "Let this order through?",
    letThroughMessage: "This sale allows one shopper for each address. This order will be exempt, so ask the shopper to send their address again.",
    confirmLetThrough: "Yes, let it through",
    isLetThrough: "The shopper can now check out to any address.",
    swap: "Swap variant",
    swapped: "The order is swapped.",
    cancel: "Cancel order",
    cancelTitle: "Cancel this order?",
    confirmCancel: "Yes, cancel it",
    cancelled: "The order is cancelled.",
    ship: "Ship",
    addTracking: "Add tracking",
    shipped: "The order is shipped.",
    /** @type {Phrase} */
    endsOn: (time) => `It now ends on ${time}.`,
    released: "Its units are released to other shoppers, and the shopper gets a mail.",
    releasedMailWaits: "Its units are released to other shoppers. No mail server is set, so the shopper’s mail waits.",
  },

  parts: {
    refundFailed: "Refund failed",
    owedForReturn: "Owed for return",
    refundOwed: "Refund owed",
    erased: "Deleted account",
    noEmail: "No email",
    reason: "Reason for the shopper",
    reasonHint: "Optional. It goes in their mail, and on their order’s page.",
    exportSale: "Export the sale’s orders",
    /** @type {(id: string, orders: string) => string} */
    parcel: (id, orders) => `Parcel ${id} · ${orders} orders`,
  },

  holds: {
    minutes: "Minutes",
    action: "Give more time",
    tooShort: "Enter one minute or more.",
  },

  swap: {
    none: "This sale has no other variant of this product at the same price.",
    title: "Swap to another variant",
    message: "The order’s present units are released, perhaps to a shopper in line. The price stays the same, and the shopper gets a mail.",
    variant: "New variant",
    action: "Yes, swap it",
  },

  markPaid: {
    amount: "Amount that arrived",
    title: "Has the money arrived?",
    action: "Yes, it has arrived",
    expired: "The hold has ended, so the money may become a refund that you owe.",
    cancelled: "The order is cancelled, so all of the money will become a refund that you owe.",
    /** @type {Phrase} */
    inAll: (sum) => `Enter all that has come for this order, with the ${sum} that came before.`,
    /** @type {Phrase} */
    short: (lacking) => `This is ${lacking} short, and does not pay the order.`,
    /** @type {Phrase} */
    oweAll: (sum) => `You will owe all ${sum} back.`,
    /** @type {Phrase} */
    oweAllUnless: (sum) => `You will owe all ${sum} back, unless the rest comes while the order is held.`,
    /** @type {Phrase} */
    oweSurplus: (sum) => `You will owe ${sum} back.`,
    /** @type {Phrase} */
    message: (total) => `This records a transfer for an order of ${total}. Only a refund undoes it.`,
    /** @type {Phrase} */
    atLeast: (sum) => `Enter ${sum} or more.`,
    recorded: "The payment is recorded.",
    recordedUnpaid: "The payment is recorded, but it has not paid the order.",
    /** @type {Phrase} */
    debt: (sum) => `You owe the shopper ${sum}.`,
  },

  external: {
    paidTitle: "Was it paid at your checkout?",
    paymentHint: "The id that your checkout would send for it, such as its order number.",
    confirmPaid: "Yes, it was paid",
    refundedTitle: "Was it refunded at your checkout?",
    refundHint: "Your checkout’s id for the refund.",
    confirmRefunded: "Yes, it was refunded",
    late: "The hold has ended, so this works only if its units are still free.",
    /** @type {Phrase} */
    paid: (sum) => `This records a payment of ${sum} there, and the shop sends no receipt. Only a refund undoes it.`,
    /** @type {Phrase} */
    refunded: (sum) => `This records that ${sum} went back there. The shop moves no money.`,
  },

  money: {
    payments: "Payments",
    noPayments: "No payment was started.",
    method: "Method",
    short: "Short",
    check: "Check again",
    checking: "The provider will be asked now.",
    disputes: "Disputes",
    dispute: "Dispute",
    unnamed: "Not yet named",
    refunds: "Refunds",
    reason: "Reason",
    retry: "Send again",
    retried: "The refund is on its way again.",
    sentTitle: "Have you sent the money?",
    confirmSent: "Yes, I have sent it",
    confirmed: "The refund is confirmed.",
    /** @type {Phrase} */
    returned: (units) => `Units returned: ${units}`,
    /** @type {Phrase} */
    sent: (sum) => `This records that you paid ${sum} back yourself. The shop moves no money.`,
  },

  /** @type {ByCode} */
  refundReasons: {
    staff: "By staff",
    provider: "At the provider",
    late_payment: "Late payment",
    duplicate_payment: "Paid too much",
    wrong_amount: "Wrong amount",
  },

  refund: {
    open: "Refund",
    title: "Refund this order?",
    external: "The shop moves no money. Make the refund at your own checkout. It shows as owed until that reports it, or you give its reference.",
    manual: "The money is yours to send, and then to confirm here.",
    restockHint: "The order ends when its last unit is back.",
    units: "Units that came back",
    keep: "End the order, and keep the rest of the money",
    keepFault: "Tick this, or refund more.",
    referenceHint: "Your checkout’s id for the refund, if it is made already.",
    action: "Yes, refund",
    recorded: "The refund is recorded.",
    meanwhile: "This order has been refunded in the meantime.",
    feeUnneeded: "No joined order needs it any more, so refund it.",
    /** @type {Phrase} */
    kept: (sum) => `The units are back and the order has ended, but the shop has kept ${sum} of its payment. Refund gives that back.`,
    /** @type {Phrase} */
    feeNeeded: (ids) => `It pays for shipping ${ids}.`,
    /** @type {Phrase} */
    feeKept: (sum) => `The shop has kept ${sum} of the shipping fee.`,
    /** @type {Phrase} */
    upTo: (most) => `Up to ${most}.`,
    /** @type {Phrase} */
    lessShipping: (fee) => `Leave out the shipping (${fee})`,
    /** @type {Phrase} */
    alsoPaysFor: (ids) => `It also pays for ${ids}.`,
    /** @type {Phrase} */
    noGoods: (sum) => `The shopper is left with no goods, and the shop keeps ${sum}. For a discount, leave the units with them.`,
    /** @type {(least: string, most: string) => string} */
    between: (least, most) => `Enter from ${least} to ${most}.`,
    /** @type {Phrase} */
    byProvider: (method) => `The money goes back by itself, through ${method}.`,
  },

  restock: {
    open: "Restock",
    title: "Put the units back in stock?",
    message: "They can be sold again, and this order ends. No money moves.",
    action: "Yes, restock",
    done: "The units are back in stock.",
  },

  ship: {
    order: "Ship this order",
    parcel: "Ship this parcel",
    correct: "Correct the tracking",
    mail: "The shopper gets a mail with the tracking number.",
    mailWaits: "No mail server is set, so the shopper’s mail with the tracking number waits.",
    lostTitle: "Ship without the money?",
    lostMessage: "This order’s payment was lost in a dispute, and the shopper’s bank has taken the money back.",
    anyway: "Yes, ship anyway",
    /** @type {Phrase} */
    unpaid: (ids) => `Not paid yet, and for the same address: ${ids}. If you ship now, that needs a parcel of its own.`,
    /** @type {Phrase} */
    also: (id) => `Also ${id}`,
  },

  shipMany: {
    title: "Ship many orders",
    table: "Orders and tracking numbers",
    tableHint: "Paste a table with the columns order_id, tracking_number and carrier, such as this shop’s export. Without a header, they come in that order.",
    file: "Or choose a file",
    carrierHint: "For the rows that name none.",
    both: "Empty this box to use the file.",
    neither: "List at least one order.",
    preview: "Preview",
    checkTitle: "Check before you ship",
    mail: "Each shopper gets a mail with the tracking number.",
    mailWaits: "No mail server is set, so the shoppers’ mail waits.",
    rows: "The rows",
    result: "Result",
    refused: "Refused",
    corrects: "Corrects",
    ships: "Ships",
    noNumber: "No tracking number",
    unchanged: "Nothing new",
    disputeLost: "Its payment was lost in a dispute. To ship it all the same, use the order’s page.",
    correct: "Also correct the orders that are shipped already",
    correctHint: "Their shoppers are mailed again.",
    mates: "Include the other orders in these parcels",
    matesHint: "Check that they were packed: one may have been paid since.",
    nothing: "No row would ship.",
    sending: "Shipping",
    /** @type {(outcome: string, rows: string) => string} */
    tally: (outcome, rows) => `${outcome}: ${rows}.`,
    /** @type {Phrase} */
    firstRows: (rows) => `The first ${rows} rows of each kind are shown.`,
    /** @type {Phrase} */
    row: (row) => `Row ${row}`,
    /** @type {Phrase} */
    inParcel: (id) => `In one parcel with ${id}.`,
    /** @type {Phrase} */
    was: (tracking) => `It was ${tracking}.`,
  },

  notes: {
    title: "Notes and mail",
    none: "No notes yet.",
    told: "Sent to the shopper",
    staffOnly: "Staff only",
    add: "Add a note",
    addMessage: "Only staff see it here. A shopper who downloads their data gets it too.",
    note: "Note",
    save: "Save the note",
    saved: "The note is saved.",
    resend: "Send a mail again",
    noMails: "This order has no mail that can be sent again.",
    mail: "Mail",
    send: "Send it",
    queued: "The mail is queued.",
    mailWaits: "The mail waits for a mail server.",
    /** @type {Phrase} */
    recipient: (email) => `It goes to ${email}.`,
  },

  groups: {
    lead: "Shoppers whose held, paid or shipped orders share an address or a phone. They may be one person, or a family or an office.",
    none: "No two shoppers share an address or a phone.",
    shared: "They share",
    letThrough: "let through",
    cancel: "Cancel group",
    cancelTitle: "Cancel this group?",
    list: "The orders",
    tickOne: "Tick at least one order.",
    confirmCancel: "Yes, cancel them",
    cancelled: "The orders have ended, and their units are released.",
    cancelMessage: "Held orders are cancelled, and paid ones are refunded. A transfer’s refund is yours to send. The units go to the next in line, and each shopper gets a mail. Untick an order to keep it. This cannot be undone.",
    address: "address",
    phone: "phone",
    /** @type {Phrase} */
    same: (things) => `Same ${things}`,
    /** @type {(some: string, all: string) => string} */
    someOrders: (some, all) => `${some} of ${all} orders`,
    /** @type {Phrase} */
    orders: (all) => `${all} orders`,
  },

  timeline: {
    title: "Timeline",
    wish: "for a wish in the waiting room",
    waitlist: "from the waitlist",
    draw: "from the draw",
    /** @type {Counted} */
    units: (shown, n) => `${shown} ${n === 1 ? "unit" : "units"}`,
    /** @type {Phrase} */
    until: (time) => `until ${time}`,
  },

  /** @type {ByCode} */
  events: {
    "order.held": "Order placed",
    "order.extended": "Hold extended",
    "order.confirming": "Time up, asking the provider",
    "order.addressed": "Address saved",
    "order.let_through": "Let through the address rule",
    "order.swapped": "Variant swapped",
    "order.paid": "Order paid",
    "order.shipped": "Order shipped",
    "order.expired": "Order expired",
    "order.cancelled": "Order cancelled",
    "order.refund_due": "Refund due",
    "order.refunded": "Order refunded",
    "order.restocked": "Units back in stock",
    "order.shopper_blocked": "Shopper blocked",
    "payment.started": "Payment started",
    "payment.received": "Payment received",
    "payment.disputed": "Payment disputed",
    "refund.pending": "Refund started",
    "refund.succeeded": "Refund succeeded",
    "refund.failed": "Refund failed",
    "refund.replaced": "Refund replaced",
  },
};
