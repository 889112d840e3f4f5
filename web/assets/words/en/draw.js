// The words of checking a draw.

/** @typedef {import("../../messages.js").Phrase} Phrase */

export default {
  check: "Check the draw",
  checking: "Checking the draw",
  /** @type {(read: string, all: string) => string} */
  progress: (read, all) => `${read} of ${all}`,
  /** @type {Phrase} */
  size: (megabytes) => `This downloads about ${megabytes} MB.`,
  unread: "The proof file did not arrive whole, so nothing was checked. Try again.",

  passed: "The draw checks out",
  /** @type {(rank: string, of: string, units: string) => string} */
  rank: (rank, of, units) => `Your rank is ${rank} of ${of} for your option. Ranks up to ${units} won.`,
  gap: " ",
  /** @type {Phrase} */
  follows: (entries) => `Your browser has ranked every entry again (${entries} in all), and got the same winners as the shop.`,
  sameSecret: "The secret behind that order is the one that the shop had committed to when this device first saw the draw.",
  unseenSecret: "The secret behind that order fits the commitment above, which you should compare with the one in your entry’s email.",
  noBeacon: "No public random value was mixed in, so this cannot show that the shop added no entries of its own to steer the result.",
  beacon: "If the public random value above matches its source, and came out after this device saw the entries’ hash, nobody could steer the result.",
  beaconUnseen: "If the public random value above matches its source, and came out after the entries’ hash was published, nobody could steer the result.",

  failed: "This draw does not check out",
  faults: {
    secret: "The secret does not fit the commitment.",
    entries: "The list of entries does not fit its hash.",
    twice: "An entry is listed twice.",
    winners: "The winners are not those that the ranking gives.",
  },
  changed: {
    commitment: "The commitment is not the one that the shop showed before.",
    beacon: "The public random source is not the one that the shop named before.",
    entriesHash: "The hash of the entries is not the one that the shop showed before.",
    units: "The units are not those that the shop showed before.",
    round: "The beacon’s round is not the one that the shop named before.",
  },
  otherSale: "The proof is that of another sale.",
  otherValue: "The proof has another public random value than the one shown here.",
  /** @type {Phrase} */
  missing: (entry) => `Your entry, ${entry}, is not listed for your option. That is a fault unless you withdrew it on another device.`,
  complain: "Download the proof file, keep your entry’s email, and ask the shop to explain.",
};
