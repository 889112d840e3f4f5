// The words of checkout and payment.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  address: {
    title: "Shipping address",
    labels: {
      name: "Full name",
      country: "Country",
      line1: "Street address",
      line2: "Flat, floor or company (optional)",
      city: "Town or city",
      region: "State or province",
      postcode: "Postcode",
      email: "Email",
      phone: "Phone (optional)",
    },
    /** @type {Phrase} */
    required: (label) => `${label} is required.`,
    unusable: "This is too long, or has characters that we can’t use.",
    /** @type {ByCode} */
    faults: { email: "That doesn’t look like an email address.", country: "This sale doesn’t ship to that country." },
    chooseCountry: "Choose a country",
    toPayment: "Continue to payment",
    placeFree: "Confirm free order",
    save: "Save address",
    change: "Change address",
    keep: "Keep the old address",
  },

  pay: {
    title: "Payment",
    /** @type {Record<string, {label: Phrase, hint: string} | undefined>} */
    methods: {
      stripe: { label: (total) => `Pay ${total} online`, hint: "By card or wallet, on Stripe’s page." },
      bank_transfer: { label: () => "Pay by bank transfer", hint: "We hold your order while the money is on its way." },
      test: { label: () => "Make a test payment", hint: "For this demo only. No money moves." },
    },
    none: "This shop takes no payments on this page. Contact it to pay before the hold ends.",
    busy: "Many people are paying right now. Stay on this page and we’ll keep trying. The wait doesn’t count against your hold.",
    confirming: "We’re confirming your payment…",
    unconfirmed: "No payment is confirmed yet. If you have paid, don’t pay again: this page updates when it arrives.",
  },

  bank: {
    title: "Make your bank transfer",
    amount: "Amount",
    reference: "Reference",
    deadline: "Must arrive by",
    hint: "Quote the reference exactly. Your order shows as paid once the shop has seen the money.",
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
  needsAddress: "Your order is paid. Tell us where to send it.",
  backToSale: "Back to the sale",

  shipment: { title: "Delivery", carrier: "Carrier", tracking: "Tracking number", shipped: "Shipped" },

  money: {
    title: "Payments and refunds",
    /** @type {ByCode} */
    paidBy: { stripe: "Paid online", bank_transfer: "Paid by bank transfer", test: "Test payment (no money moved)" },
    /** @type {ByCode} */
    refunds: { pending: "Refund on its way", succeeded: "Refunded", failed: "Refund delayed" },
    partial: "This is part of what you paid.",
    failed: "It did not go through, and the shop still owes it to you.",
    /** @type {ByCode} */
    reasons: {
      late_payment: "Your payment arrived after the hold had ended, and we could no longer give you the units.",
      duplicate_payment: "This order was paid for twice, so the extra payment goes back.",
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
