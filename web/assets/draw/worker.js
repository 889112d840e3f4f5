// Recomputes a draw from its proof file, by the algorithm in docs/fairness.md. It runs as a worker, and reads the file
// as it arrives, so that a million entries neither block the page nor fill its memory.

import library from "./vendor/fast-sha256.js";

/**
 * @typedef {{update(bytes: Uint8Array): Hasher, reset(): Hasher, digest(): Uint8Array}} Hasher
 * @typedef {Omit<Schemas["DrawProof"], "entries">} Terms
 * @typedef {"secret" | "entries" | "twice" | "winners"} Fault
 * @typedef {{rank: number, of: number, units: number, variantId: string}} Standing
 * @typedef {{terms: Terms, entries: number, faults: Fault[], own?: Standing}} Verdict
 * @typedef {{read: number} | {verdict: Verdict} | {status: number, problem?: Problem, retryAfterMs?: number}} Report
 */

// The browser's own SHA-256 is missing on plain http, cannot hash a stream, and is slow for many small inputs.
const { Hash, HMAC } = /** @type {{Hash: new () => Hasher, HMAC: new (key: Uint8Array) => Hasher}} */ (/** @type {unknown} */ (library));

const encoder = new TextEncoder();
/** Entries are told apart by this much of their scores. Two in a million agree by chance in one draw of 37 million. */
const markBytes = 8;
const reportEvery = 5000;

let scratch = new Uint8Array(256);

/**
 * @param {Hasher} hasher
 * @param {string} text
 */
function feed(hasher, text) {
  if (scratch.length < 3 * text.length) scratch = new Uint8Array(3 * text.length);
  return hasher.update(scratch.subarray(0, encoder.encodeInto(text, scratch).written));
}

/** @param {Hasher} hasher */
const hex = (hasher) => Array.from(hasher.digest(), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function isLower(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return a[i] < b[i];
}

/** One variant's entries. No sorting is needed: it is enough that every winner scores lower than every loser. */
class Contest {
  entries = 0;
  winners = 0;
  /** How many score lower than the shopper's own entry. */
  ahead = 0;
  /** @type {Uint8Array | undefined} */
  #lastWinner;
  /** @type {Uint8Array | undefined} */
  #firstLoser;

  /** @param {number} units */
  constructor(units) {
    this.units = units;
  }

  /**
   * @param {Uint8Array} score
   * @param {boolean} won
   */
  add(score, won) {
    this.entries++;
    if (won) this.winners++;
    if (won && (!this.#lastWinner || isLower(this.#lastWinner, score))) this.#lastWinner = score;
    if (!won && (!this.#firstLoser || isLower(score, this.#firstLoser))) this.#firstLoser = score;
  }

  get hasRightWinners() {
    const inOrder = !this.#lastWinner || !this.#firstLoser || isLower(this.#lastWinner, this.#firstLoser);
    return inOrder && this.winners === Math.min(this.units, this.entries);
  }
}

class Recount {
  entries = 0;
  #terms;
  #mac;
  #list = new Hash();
  #marks = new Uint8Array(1024 * markBytes);
  /** @type {Map<string, Contest>} by variant */
  #contests;
  #ownEntry;
  #ownScore;
  /** @type {string | undefined} */
  #ownVariant;

  /**
   * @param {Terms} terms
   * @param {string} ownEntry
   */
  constructor(terms, ownEntry) {
    this.#terms = terms;
    const seed = feed(new HMAC(encoder.encode(terms.secret)), `${terms.sale_id}\n${terms.entries_hash}\n${terms.beacon_value}`).digest();
    this.#mac = new HMAC(seed);
    this.#contests = new Map(terms.units.map(({ variant_id: id, units }) => [id, new Contest(units)]));
    this.#ownEntry = ownEntry;
    this.#ownScore = this.#score(ownEntry);
  }

  /** @param {string} entry */
  #score(entry) {
    return feed(this.#mac.reset(), entry).digest();
  }

  /** @param {Schemas["DrawnTicket"]} ticket */
  add({ entry, variant_id: variantId, won }) {
    feed(this.#list, `${entry} ${variantId}\n`);
    const score = this.#score(entry);
    let contest = this.#contests.get(variantId);
    if (!contest) this.#contests.set(variantId, (contest = new Contest(0)));
    contest.add(score, won);
    if (isLower(score, this.#ownScore)) contest.ahead++;
    if (entry === this.#ownEntry) this.#ownVariant = variantId;
    this.#mark(score);
    this.entries++;
  }

  /** @param {Uint8Array} score */
  #mark(score) {
    const at = this.entries * markBytes;
    if (at === this.#marks.length) {
      const larger = new Uint8Array(2 * at);
      larger.set(this.#marks);
      this.#marks = larger;
    }
    for (let i = 0; i < markBytes; i++) this.#marks[at + i] = score[i];
  }

  /** @returns {Verdict} */
  finish() {
    const terms = this.#terms;
    const marks = new BigUint64Array(this.#marks.buffer, 0, this.entries).sort();
    /** @type {[Fault, boolean][]} */
    const checks = [
      ["secret", hex(feed(new Hash(), terms.secret)) === terms.commitment],
      ["entries", hex(this.#list) === terms.entries_hash],
      ["twice", marks.every((mark, i) => mark !== marks[i - 1])],
      ["winners", [...this.#contests.values()].every((contest) => contest.hasRightWinners)],
    ];
    const variantId = this.#ownVariant ?? "";
    const contest = this.#contests.get(variantId);
    const own = contest && { rank: contest.ahead + 1, of: contest.entries, units: contest.units, variantId };
    return { terms, entries: this.entries, faults: checks.filter(([, holds]) => !holds).map(([fault]) => fault), own };
  }
}

/** @param {Report} report */
const tell = (report) => postMessage(report);

/**
 * The shop writes the terms on the file's first line, an entry on each further line, and the closing brackets on the last.
 * @param {ReadableStream<Uint8Array>} body
 * @param {string} ownEntry
 */
async function recount(body, ownEntry) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  /** @type {Recount | undefined} */
  let count;
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (!count) count = new Recount(JSON.parse(`${line}]}`), ownEntry);
      else if (line === "]}") return count.finish();
      else count.add(JSON.parse(line.endsWith(",") ? line.slice(0, -1) : line));
      if (count.entries % reportEvery === 0) tell({ read: count.entries });
    }
  }
  throw new Error("The file is cut short.");
}

addEventListener("message", async (/** @type {MessageEvent<{url: string, entry: string}>} */ { data }) => {
  try {
    const response = await fetch(data.url);
    if (response.ok && response.body) return tell({ verdict: await recount(response.body, data.entry) });
    tell({ status: response.status, problem: await response.json(), retryAfterMs: 1000 * Number(response.headers.get("Retry-After")) });
  } catch {
    tell({ status: 0 }); // The file did not arrive, or not whole.
  }
});
