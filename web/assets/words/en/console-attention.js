// The words of the Attention page.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  title: "Attention",
  lead: "What the shop cannot settle by itself.",
  nothing: "Nothing needs you now.",
  /** @type {Phrase} */
  firstOnly: (shown) => `These are the first ${shown}. The others appear as you settle them.`,
  order: "Order",
  address: "Address",
  since: "Since",
  error: "Error",
  status: "Status",
  amount: "Amount",
  provider: "Provider",
  sale: "Sale",
  whatToDo: "What to do",
  why: "Why",
  mailsWaiting: "Mails waiting",
  to: "To",
  name: "Name",
  actions: "Actions",
  stillTrying: "Still trying",
  seeParked: "See the parked events",
  tryNow: "Try now",
  calledNow: "It will be called now.",
  turnOn: "Turn on",
  turnedOn: "Events are being sent.",
  sendAgain: "Send again",
  discard: "Discard",
  discardOne: "Discard this mail?",
  sendAll: "Send all again",
  discardAll: "Discard all",
  discardEvery: "Discard all the undelivered mail?",
  neverSent: "It will never be sent.",
  yesDiscard: "Yes, discard",
  willBeSent: "The mail will be sent again.",
  discarded: "The mail is discarded.",
  /** @type {Phrase} */
  keyRefused: (provider) => `The key is not one that ${provider} accepts, so the shop takes no payment through ${provider}.`,
  /** @type {(provider: string, permissions: string) => string} */
  keyLacks: (provider, permissions) => `The shop takes no payment through ${provider} until the key has these permissions: ${permissions}`,
  /** @type {ByCode} */
  drawAdvice: {
    paused: "Resume it",
    beacon: "Enter the beacon’s value",
    unreachable: "Let the server reach drand. The shop keeps trying, and then draws by itself",
  },
  kinds: {
    shop_on_hold: {
      title: "The shop is on hold",
      advice: "Its database has gone back in time, as after a restore, so it sells nothing and sends no mail, webhook or refund. To go on, run “seckill reopen” on the server.",
    },
    provider_fault: {
      title: "Payment keys that do not work",
      advice: "The shop starts no payment that it could not confirm. Mend the key at the provider, or set a new one and restart the shop.",
    },
    check_failing: {
      title: "Payments that cannot be checked",
      advice: "The shop cannot learn how these stand at their provider, or send their refunds. Mend the cause, and check again.",
    },
    draw_waiting: {
      title: "Draws that wait for you",
      advice: "Their end has passed, and those who entered have no result until you act.",
    },
    dispute_open: {
      title: "Open disputes",
      advice: "Answer each in the provider’s dashboard before its deadline.",
    },
    dispute_lost: {
      title: "Lost disputes on unshipped orders",
      advice: "The bank has taken this money back. Open each order, and restock it or ship it anyway.",
    },
    refund_failed: {
      title: "Failed refunds",
      advice: "You still owe this money. Send it again, or pay it yourself and confirm.",
    },
    refund_owed: {
      title: "Refunds owed",
      advice: "Send the refund of a transfer, or of a payment at your own checkout, yourself, and confirm it. A short transfer can wait while its order is held. Any other refund here has waited three days at its provider, so look there.",
    },
    webhook_failing: {
      title: "Failing webhooks",
      advice: "Your system is missing events. A parked one goes out again only when you send it.",
    },
    webhook_off: {
      title: "Webhooks that the shop turned off",
      advice: "Their events wait until you turn them on or delete them.",
    },
    no_mail_server: {
      title: "No mail server is set",
      advice: "Nobody gets a receipt, a reset link, an invitation, or word of a draw or a waitlist. Set SECKILL_SMTP_URL and restart the shop, and the mail that is still true goes out.",
    },
    mail_parked: {
      title: "Mail that was not delivered",
      advice: "The mail server refused these, and the shop has stopped trying.",
    },
  },
  other: "Other things",
};
