// The words that any page may show. Values arrive already formatted, but for the parameters of a refusal's reason.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

/** @type {ByCode} */
const orderIs = {
  held: "This order is not paid yet",
  paid: "This order is paid already",
  shipped: "This order has been shipped",
  cancelled: "This order was cancelled",
  expired: "This order has run out",
  refund_due: "This order is being refunded",
  refunded: "This order was refunded",
};

export default {
  skipToContent: "Skip to content",
  offline: "We can’t reach the shop. Check your connection; what you see may be out of date.",
  tryAgain: "Try again",
  confirmEmail: "Confirm your email",
  browseSales: "Browse sales",
  console: "Console",
  myOrders: "My orders",
  account: "Account",
  signIn: "Sign in",
  passwordSignIn: "Sign in with a password",
  signUp: "Create account",
  signOut: "Sign out",
  signedOut: "You have been signed out. Sign in again to go back to where you were.",
  /** @type {Phrase} */
  timesIn: (zone) => `Times are in ${zone}.`,

  notFound: {
    title: "Page not found",
    body: "The link may be wrong, or the sale may have been withdrawn.",
  },

  withdrawn: {
    title: "This sale has been withdrawn",
    body: "The shop has taken it off its pages.",
    orderStands: "Your order still stands. If it is not paid yet, you can pay until its hold ends.",
  },

  invalid: {
    missing: "Please fill this in.",
    email: "That doesn’t look like an email address.",
    /** @type {Phrase} */
    short: (least) => `This needs at least ${least} characters.`,
    /** @type {(least: string, most: string) => string} */
    number: (least, most) => `Enter a whole number from ${least} to ${most}.`,
    other: "Please check what you entered here.",
  },

  time: { days: "days", hours: "hours", minutes: "min", seconds: "sec" },

  price: {
    from: "From",
    was: "Usual price",
    /** @type {Phrase} */
    off: (percent) => `${percent} off`,
  },

  sale: {
    /** @type {ByCode} */
    states: {
      upcoming: "Upcoming",
      open: "On sale",
      paused: "Paused",
      sold_out: "Sold out",
      ended: "Ended",
      gathering: "Waiting room open",
      waitlist: "Waitlist open",
      entering: "Draw open",
      drawing: "Entries closed",
      drawn: "Drawn",
      called_off: "Called off",
    },
    /** @type {ByCode} */
    explanations: {
      paused: "The shop has paused this sale. Stay here: the page updates when it resumes.",
      sold_out: "Every unit is taken. If an order is cancelled or not paid for, its units come back on sale here.",
      ended: "This sale is over.",
      waitlist: "Every unit is taken, for now.",
      drawing: "The winners have not been drawn yet. This page updates when they are.",
      drawn: "The winners have been drawn.",
      called_off: "The shop has called this draw off.",
    },
    startsIn: "Starts in",
    endsIn: "Ends in",
    /** @type {Phrase} */
    startsAt: (time) => `Starts ${time}`,
    /** @type {Phrase} */
    endsAt: (time) => `Ends ${time}`,
    closesIn: "Closes in",
    /** @type {Phrase} */
    toWin: (count) => `${count} to be drawn`,
    /** @type {Phrase} */
    left: (count) => `${count} left`,
    /** @type {(left: string, all: string) => string} */
    leftOf: (left, all) => `${left} of ${all} left`,
    /** @type {Phrase} */
    picture: (number) => `Show picture ${number}`,
    variant: "Option",
    /** @type {Phrase} */
    choose: (option) => `Choose ${option.toLowerCase()}`,
    chooseProduct: "Choose a product",
    notOffered: "Not offered",
    products: "Products",
    allProducts: "All products",
    keepShopping: "Keep shopping",
    rowActions: { view: "View", buy: "Buy", enter: "Enter", wait: "Waitlist", gone: "Sold out", ordered: "Ordered", wish: "Wish", wished: "Wished" },
    addToCalendar: "Add to calendar",
    saveAddress: "Save your address",
    /** @type {(most: string, time: string) => string} */
    termsOfSeveral: (most, time) => `Up to ${most} products for each shopper, with one order for each. We hold an order for ${time}.`,
    onePerAddress: "Only one shopper can order to each address.",
    oneParcel: "Once you have paid for one order, more to the same address join its parcel free until it ships.",
    /** @type {Phrase} */
    allOrdered: (most) => `You have the ${most} orders that this sale allows`,
    quantity: "Quantity",
    /** @type {Phrase} */
    limit: (count) => `Up to ${count} each`,
    signInToBuy: "Sign in to buy",
    /** @type {ByCode} */
    signInTo: { sold_out: "Sign in, in case units come back", gathering: "Sign in to join", waitlist: "Sign in to join the waitlist", entering: "Sign in to enter" },
    loading: "One moment…",
    buy: "Buy now",
    buying: "Placing your order…",
    notOpen: "Not open yet",
    /** @type {Phrase} */
    wait: (time) => `Try again in ${time}`,
    retrying: "This is taking a moment, and we’re still trying. You won’t get two orders.",
    /** @type {Phrase} */
    terms: (time) => `One order for each shopper. We hold it for ${time}.`,
    /** @type {Phrase} */
    drawTerms: (time) => `One entry for each shopper. A winner has ${time} to pay.`,
    /** @type {(fee: string, where: string) => string} */
    shipping: (fee, where) => `Shipping is ${fee} to ${where}.`,
    /** @type {Phrase} */
    freeShipping: (where) => `Shipping is free to ${where}.`,
    /** @type {Phrase} */
    shipsTo: (where) => `This sale ships to ${where}.`,
    /** @type {(left: string, all: string) => string} */
    attemptsLeft: (left, all) => `Tries left: ${left} of ${all}. An order that is cancelled or runs out uses one.`,
    anywhere: "any country",
    ordered: "You got it!",
    won: "You won the draw!",
    alreadyOrdered: "You already have an order in this sale",
  },

  captcha: {
    /** The language of the spoken digits: en, zh, ja, de or ru. */
    voice: "en",
    label: "Type the digits you see",
    audioLabel: "Type the digits you hear",
    image: "Digits to type. An audio version is available.",
    refresh: "New digits",
    useAudio: "Listen instead",
    useImage: "Show a picture instead",
  },

  order: {
    test: "Test order",
    testNote: "This is a test order, not a real purchase.",
    /** @type {ByCode} */
    statuses: {
      held: "Held",
      confirming: "Confirming",
      paid: "Paid",
      shipped: "Shipped",
      expired: "Expired",
      cancelled: "Cancelled",
      refund_due: "Refund due",
      refunded: "Refunded",
    },
    /** @type {ByCode} */
    explanations: {
      confirming: "We’re checking whether your payment went through, and we keep your order meanwhile. It can take up to 10 minutes, and this page updates by itself.",
      cancelled: "Your order is cancelled, and its units are released.",
      expired: "The hold on your order ran out, and its units are released.",
    },
    /** @type {Phrase} */
    name: (id) => `Order ${id}`,
    heldFor: "Hold ends in",
    holdOver: "The time to pay is over",
    placed: "Placed",
    unitPrice: "Price",
    returned: "Of these, returned",
    subtotal: "Subtotal",
    shipping: "Shipping",
    free: "Free",
    total: "Total",
    checkOut: "Check out",
    view: "View order",
    viewSale: "Go to the sale",
    cancel: "Cancel order",
    confirmCancel: "Cancel this order? Someone else can then buy your units.",
    lastAttempt: "This is your last try: if you cancel, you can’t order it again in this sale.",
    moneySent: "If you have already sent money, keep the order. Money that arrives for a cancelled order buys nothing, and the shop has to send it back.",
    yesCancel: "Yes, cancel",
    keep: "Keep it",
    more: "Show older orders",
    emptyTitle: "No orders yet",
    empty: "What you buy will appear here.",
  },

  unexpected: "Something went wrong. Please try again.",
  /** @type {Phrase} */
  rateLimited: (time) => `Too many tries. Please wait ${time}.`,
  /** @type {Phrase} */
  reference: (id) => `If you tell the shop, quote ${id}.`,
  /** @type {import("../../messages.js").ByReason} */
  reasons: {
    account_too_new: ({ accounts_before: time }, { dateTime }) => `This sale is only for accounts made before ${dateTime(time)}.`,
    email_not_confirmed: "This sale is for shoppers who have confirmed their email.",
    ordered_before_deletion: "You ordered in this sale with an account that you then deleted, so you cannot take part in it again.",
    mailbox_shared: "Another account has an email that reaches your mailbox. This sale takes only the oldest shopper’s account, so sign in with that one.",
    wrong_access_code: "That code isn’t for this sale, or somebody has used it.",
    no_pass: "This sale asks for a check first. Please complete it, and try again.",
    gate_not_met: "This sale asks for a further check. Please complete it, and try again.",
    captcha_wrong: "Those digits didn’t match. Please try the new ones.",
    captcha_expired: "Those digits were too old. Please try the new ones.",
    too_many_mails: ({ wait }) => `We’ve sent this address several mails already. Use one of those, or wait ${wait}.`,
    cross_origin: "The shop won’t take this from another site’s page. Open the shop’s own address.",
    commit_unconfirmed: "We couldn’t confirm whether that was saved. Reload the page to check.",
    shop_on_hold: "The shop is closed for a short check. Please try again later.",
    product_already_ordered: "You already have an order for this product.",
    max_orders_reached: ({ most }, { count }) => `You already have the ${count(most)} orders that this sale allows.`,
    turn_has_come: "Your turn has come, so your wishes can no longer be changed.",
    sale_closed: "The sale has ended.",
    too_few_left: ({ left }, { count }) => `There aren’t that many left, only ${count(left)}. Choose fewer, or another option.`,
    over_max_quantity: ({ most }, { count }) => `This sale allows at most ${count(most)} in one order.`,
    variant_not_in_sale: "That option is no longer in this sale. Reload the page.",
    no_captcha: "This sale no longer asks for digits. Reload the page.",
    sale_full: "This sale can take no more people.",
    no_waitlist: "This sale no longer has a waitlist.",
    not_sold_out: "This one is back in stock. You can buy it now.",
    waiting_for_other_variant: "You are waiting for another option. Leave that waitlist first.",
    entered_for_other_variant: "You have already entered this draw, for another option.",
    entries_closed: "This draw’s entries have closed.",
    not_drawn_yet: "This draw hasn’t been made yet.",
    wrong_order_status: ({ status }) => `${orderIs[status] ?? "This order has changed"}, so that can’t be done. Reload the page.`,
    hold_ended: "This order is no longer held for you, so it can’t be paid.",
    address_needed: "Please give your address before you pay.",
    country_not_served: ({ countries }, { countryList }) => `This sale ships only to ${countryList(countries)}.`,
    unknown_method: "The shop no longer takes that way to pay. Reload the page.",
    method_not_in_sale: "This sale no longer takes that way to pay. Reload the page.",
    total_below_minimum: "This total is too small for that way to pay. Please choose another.",
    total_above_maximum: "This total is too large for that way to pay. Please choose another.",
    total_not_multiple: "That way to pay can’t take this exact total. Please choose another.",
    amount_too_fine: "That way to pay can’t take this exact total. Please choose another.",
    provider_refused: ({ cause }) => `The payment couldn’t be started, and nothing was charged. The provider says: ${cause}`,
    provider_not_set_up: "That way to pay isn’t working, and nothing was charged. Pay another way, or tell the shop.",
    provider_silent: "The payment provider didn’t answer. Your order is still held: please try again in a moment.",
    provider_busy: "The payment provider is busy. Your order is still held: please try again in a moment.",
    no_email: "This account has no email to confirm.",
  },
  /** @type {ByCode} for a refusal whose reason has no words of its own */
  errors: {
    offline: "We can’t reach the shop. Check your connection and try again.",
    unauthenticated: "You have been signed out. Please sign in again.",
    email_taken: "There is already an account with this email, or with another address of its mailbox. Sign in instead.",
    pass_required: "Your check has expired. Please try again.",
    not_eligible: "This sale isn’t open to your account.",
    captcha_failed: "Those digits are no longer valid. Please try the new ones.",
    not_found: "We couldn’t find that.",
    not_started: "The sale hasn’t started yet.",
    paused: "The sale is paused.",
    ended: "The sale has ended.",
    sold_out: "Sorry, the last one has just gone.",
    insufficient_stock: "There aren’t that many left. Choose fewer, or another option.",
    already_ordered: "You already have an order in this sale.",
    attempts_exhausted: "Too many of your orders in this sale were cancelled or ran out, so you can’t order again.",
    invalid_state: "That can no longer be done. Reload the page to see the latest.",
    overloaded: "The shop is very busy. Please try again in a moment.",
    unavailable: "The shop is briefly unavailable. Please try again in a moment.",
    outcome_unknown: "We couldn’t confirm your order. Press Buy again: you won’t get two orders.",
  },
  /** @type {ByCode} for the codes of refusals that the console shows in the server's own words */
  faults: {
    invalid_request: "Something you entered won’t do. Please check it and try again.",
    too_large: "That is too long to send.",
    forbidden: "Your account can’t do that.",
    idempotency_key_reused: "Your choice has changed. Press Buy again.",
  },
};
