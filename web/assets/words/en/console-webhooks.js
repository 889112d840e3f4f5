// The words of the console’s webhooks.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  title: "Webhooks",
  lead: "Tell your other systems when an order is paid, shipped or refunded.",
  create: "New webhook",
  none: "No webhooks yet.",
  address: "Address",
  events: "Events",
  status: "Status",
  secret: "Signing secret",
  everyEvent: "Every event",
  failing: "On, but failing",
  editTitle: "Edit the webhook",
  chooseEvents: "Events (tick none for all)",
  save: "Save the webhook",
  saved: "The webhook is saved.",
  edit: "Edit",
  turnOff: "Turn off",
  turnOn: "Turn on",
  eventsWait: "Events wait until you turn it on.",
  eventsGo: "Events are being sent.",
  /** @type {Phrase} */
  turnedOff: (why) => `The shop turned this off. ${why}`,
  /** @type {ByCode} */
  whyOff: {
    gone: "Its address answered that it is gone.",
    failing: "Its calls failed for a day.",
  },
  newSecret: "New secret",
  rotateTitle: "Make a new secret?",
  rotateMessage: "For a day, calls are signed with the old one too. Give your system the new one in that time.",
  rotateAction: "Yes, make one",
  delete: "Delete",
  deleteTitle: "Delete this webhook?",
  deleteMessage: "Its deliveries go with it, including those not yet sent.",
  deleteAction: "Yes, delete it",
  deleted: "The webhook is deleted.",
  deliveries: "Deliveries",
  show: "Show",
  all: "All",
  noDeliveries: "No deliveries to show.",
  event: "Event",
  made: "Made",
  lastAnswer: "Last answer",
  attempts: "Attempts",
  actions: "Actions",
  noAnswer: "None yet",
  /** @type {(number: number | string, sale: string) => string} */
  numberOf: (number, sale) => `Number ${number} of sale ${sale}`,
  /** @type {Phrase} */
  nextTry: (time) => `Next try: ${time}`,
  sendAgain: "Send again",
  sendingAgain: "It is being sent again.",
  sentOnceOn: "It will be sent once you turn the webhook on.",
};
