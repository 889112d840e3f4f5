// The words of checkout and payment.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  address: {
    title: "Shipping address",
    toPayment: "Continue to payment",
    placeFree: "Confirm free order",
    save: "Save address",
    change: "Change address",
    keep: "Keep the old address",
    unsaved: "The order was paid before your change was saved, so it goes to this address. Ask the shop if that is wrong.",
  },

  saved: {
    why: "Save your address now, and it is filled in when you check out.",
    signIn: "Sign in to save your address",
    add: "Save your address",
    remove: "Remove this address",
    cancel: "Cancel",
    done: "Your address is saved. Orders that you have already placed keep theirs.",
    removed: "Your saved address is removed.",
  },

  parcel: {
    /** @type {Phrase} */
    offer: (id) => `Use the address of your order ${id}, and both travel in one parcel, for one shipping fee.`,
    /** @type {Phrase} */
    with: (ids) => `This order shares a parcel with ${ids}.`,
    /** @type {Phrase} */
    waived: (fee) => `You save ${fee} on shipping.`,
    /** @type {Phrase} */
    kept: (ids) => `The shipping fee also covers ${ids}.`,
  },

  review: { title: "Your order", terms: "Terms that apply to this order: " },

  pay: {
    title: "Payment",
    /** @type {ByCode} the labels that providers declare, as they read in a sentence */
    labels: { "Bank transfer": "bank transfer", "Test payment": "pretend money" },
    /** @type {(label: string, total: string) => string} */
    online: (label, total) => `Pay ${total} with ${label}`,
    /** @type {Phrase} */
    manual: (label) => `Pay by ${label}`,
    external: "Continue to checkout",
    externalHint: "You pay on our main site, which may add delivery and tax. Finish there before the hold ends.",
    payHere: "Give your address to pay another way",
    manualHint: "You send the money, and the shop confirms it.",
    /** @type {Phrase} */
    longerHold: (time) => `You then have ${time} to pay.`,
    /** @type {Phrase} */
    none: (id) => `There is no way to pay for this order online. If the shop has told you how to pay, do so before the hold ends, and quote order ${id}.`,
    contact: "To ask how to pay, write to: ",
    addressFirst: "Save your new address, or keep the old one, and then you can pay.",
    busy: "Many people are paying right now. Stay on this page and we’ll keep trying. The wait doesn’t count against your hold.",
    /** @type {Phrase} */
    silent: (label) => `Paying with ${label} is unavailable just now, and nothing was charged. Stay on this page and we’ll keep trying.`,
    unanswered: "The shop hasn’t answered yet. Stay on this page and we’ll keep trying. You won’t pay twice.",
    otherWay: "You can also pay another way.",
    confirming: "We’re confirming your payment…",
    unconfirmed: "No payment is confirmed yet. If you have paid, don’t pay again: this page updates when it arrives.",
  },

  bank: {
    title: "Make your bank transfer",
    amount: "Amount",
    reference: "Reference",
    deadline: "Must arrive by",
    hint: "Quote the reference exactly. Your order shows as paid once the shop has seen the money.",
    /** @type {(arrived: string, rest: string) => string} */
    short: (arrived, rest) => `Only ${arrived} has arrived, so your order is not paid yet. Send the other ${rest} before the hold ends, or we’ll send your money back.`,
    rest: "Still to send",
    otherWays: "Or pay another way",
  },

  /** @type {ByCode} */
  outcomes: {
    paid: "Thank you! Your order is paid, and the shop will send it.",
    shipped: "Your order is on its way.",
    refund_due: "Your money is due back to you, and the shop has yet to complete the refund.",
    refunded: "Your money has been sent back. It can take a few days to show.",
  },
  free: "Thank you! Your order is confirmed, with nothing to pay.",
  paidElsewhere: "Thank you! Your order is paid. Its receipt and delivery come from our main site.",
  needsAddress: "Your order is paid. Tell us where to send it.",
  backToSale: "Back to the sale",

  fromTheShop: "From the shop",
  shipment: { title: "Delivery", carrier: "Carrier", tracking: "Tracking number", shipped: "Shipped" },

  money: {
    title: "Payments and refunds",
    /** @type {Phrase} */
    paidBy: (label) => `Paid by ${label}`,
    external: "Paid on our main site",
    received: "Payment received",
    /** @type {ByCode} */
    refunds: { pending: "Refund not yet complete", succeeded: "Refunded", failed: "Refund delayed" },
    partial: "This is part of what you paid.",
    /** @type {Phrase} */
    returned: (units) => `Units returned: ${units}.`,
    failed: "It did not go through, and the shop still owes it to you.",
    /** @type {ByCode} */
    reasons: {
      late_payment: "Your payment arrived after the hold had ended or the order was cancelled, and we could no longer give you the units.",
      duplicate_payment: "More than the total was paid for this order, so the extra goes back.",
      wrong_amount: "The payment did not match the order’s total, so all of it goes back.",
    },
    /** @type {ByCode} */
    disputes: {
      open: "This payment is disputed, and your bank is looking into it.",
      won: "The dispute is closed, and the payment stands.",
      lost: "The dispute was decided for you, and your bank returns the money.",
    },
  },
};
