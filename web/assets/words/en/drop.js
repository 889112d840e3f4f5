// The words of waiting rooms, draws, waitlists and access codes.

/** @typedef {import("../../messages.js").ByCode} ByCode */
/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  room: {
    title: "Waiting room",
    join: "Join the waiting room",
    inviteEarly: "Join at any time before the start. Places are then given out at random, so coming first gains nothing.",
    inviteLate: "The sale has started, so you join at the back of the line. Shoppers are let in by turn.",
    joined: "You’re in the waiting room",
    random: "At the start you get a random place among everyone who has joined by then. Reloading changes nothing.",
    kept: "Your place is kept if you reload or leave. A turn is a chance to buy, and reserves nothing.",
    admitted: "It’s your turn",
    hurry: "Nothing is reserved for you until you order.",
    waiting: "Waiting for your turn",
    joinedCount: "Joined so far",
    place: "Your place",
    ahead: "People ahead",
    wait: "Wait at this pace",
    /** @type {Phrase} */
    about: (time) => `About ${time}`,
    paused: "Paused",
    /** @type {ByCode} */
    stock: {
      held: "Every unit is taken, but some orders are not paid yet. If one lapses, its units come back.",
      gone: "The stock is gone, and no unpaid order is left to bring any back.",
    },
  },

  draw: {
    title: "This sale is a draw",
    invite: "Enter once, at any time before entries close. Every entry for an option has the same chance of one unit.",
    enter: "Enter the draw",
    entered: "You’re in the draw",
    enteredButton: "Entered",
    pending: "The result will appear here, and winners also get an email.",
    pendingUnmailed: "The result will appear here. This shop can’t send email at the moment, so come back when entries close.",
    checking: "Looking up your result…",
    lost: "You weren’t drawn",
    mayPassOn: "If a winner’s hold lapses, their unit passes to the next in rank, so it may still come to you. We’ll email you if it does.",
    mayPassOnUnmailed: "If a winner’s hold lapses, their unit passes to the next in rank, so it may still come to you. This shop can’t send email at the moment, so keep this page open.",
    over: "Every unit has now been given out.",
    won: "You won, but that order has ended",
    calledOff: "The draw was called off",
    option: "Option",
    entry: "Your entry",
    factsTitle: "Check this draw",
    how: "The commitment fixes the shop’s secret before anyone enters. After the draw, the proof file lets anyone work out the winners again, by pseudonym.",
    entries: "Entries",
    commitment: "Commitment",
    beacon: "Public random value",
    noBeacon: "None named",
    beaconValue: "Its value",
    notYet: "Not known yet",
    entriesHash: "Hash of the entries",
    proof: "Download the proof file",
  },

  waitlist: {
    title: "Waitlist",
    invite: "Units that come back go to the waitlist first, one each, in the order of joining.",
    join: "Join the waitlist",
    joined: "You’re on the waitlist",
    offer: "When your turn comes, we hold one unit for you. It appears here, and we email you.",
    offerUnmailed: "When your turn comes, we hold one unit for you. This shop can’t send email at the moment, so keep this page open.",
    waiting: "Waiting for a unit",
    elsewhere: "Waiting for another option",
    leave: "Leave the waitlist",
    option: "Option",
    count: "People waiting",
    place: "Your place",
  },

  code: {
    label: "Access code",
    required: "This sale is for shoppers who have a code.",
    optional: "If you have a presale code, you can buy early.",
    apply: "Use code",
    another: "Use another code",
    needed: "Needs an access code",
    accepted: "Your access code is accepted.",
    opensIn: "Your presale opens in",
    open: "Your presale is open. You can buy now.",
  },
};
