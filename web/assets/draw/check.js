// The button that recomputes a draw, and what it finds.

import { ApiError, hasCode, refusal, request } from "../lib/api.js";
import { el, fill, setText, whileBusy } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { loadWords } from "../lib/language.js";
import { explain } from "../ui/notice.js";
import { changedParts, keepPromises, keptEntry, promisesOf } from "./kept.js";

/** @typedef {import("./worker.js").Verdict} Verdict */

/** @type {typeof import("../words/en/draw.js").default} */
const words = await loadWords("draw");

const entriesPerMegabyte = 14_000;

/**
 * @param {Draw} draw one that has been made
 * @param {User | null} user
 */
export function drawCheck(draw, user) {
  const bar = el("progress", { max: draw.entries || 1, value: 0, "aria-label": words.checking });
  const counted = el("small", { class: "muted" });
  const progress = el("div", { class: "spread", hidden: true }, bar, counted);
  const result = el("div", { class: "stack", role: "status" });
  const button = el("button", { class: "button primary" }, words.check);
  button.addEventListener("click", () => whileBusy(button, check));
  const megabytes = Math.floor(draw.entries / entriesPerMegabyte);

  /** @param {number} read */
  function showProgress(read) {
    bar.value = read;
    setText(counted, words.progress(count(read), count(draw.entries)));
  }

  async function check() {
    fill(result);
    showProgress(0);
    progress.hidden = false;
    try {
      const entry = user && (await ownEntry(draw.sale_id, user));
      const verdict = await recompute(draw.sale_id, entry?.entry ?? "", showProgress);
      fill(result, ...findings(verdict, draw, user ? keepPromises(draw, user) : {}, entry));
    } catch (error) {
      fill(result, notice("error", error instanceof ApiError && error.status === 0 ? words.unread : explain(error)));
    } finally {
      progress.hidden = true;
    }
    result.firstElementChild?.scrollIntoView({ block: "center" });
  }

  return el("div", { class: "stack" }, button, megabytes > 0 && el("p", { class: "hint" }, words.size(count(megabytes))), progress, result);
}

/**
 * @param {string} saleId
 * @param {User} user
 * @returns {Promise<Entry | null>}
 */
async function ownEntry(saleId, user) {
  try {
    return keptEntry(saleId, user).value ?? (await request("GET", `/sales/${saleId}/entries/current`));
  } catch (error) {
    if (hasCode(error, "not_found")) return null;
    throw error;
  }
}

/**
 * @param {string} saleId
 * @param {string} entry
 * @param {(read: number) => void} onProgress
 * @returns {Promise<Verdict>}
 */
function recompute(saleId, entry, onProgress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(new ApiError(0, { code: "unavailable" })));
    worker.addEventListener("message", (/** @type {MessageEvent<import("./worker.js").Report>} */ { data }) => {
      if ("read" in data) onProgress(data.read);
      else if ("verdict" in data) resolve(data.verdict);
      else reject(refusal(data.status, data.problem ?? {}, data.retryAfterMs ?? 0));
    });
    worker.postMessage({ url: `/api/v1/sales/${saleId}/draw/proof`, entry });
  }).finally(() => worker.terminate());
}

/**
 * @param {"info" | "error"} tone
 * @param {...import("../lib/dom.js").Child} content
 */
const notice = (tone, ...content) => el("div", { class: "notice stack", "data-tone": tone }, ...content);

/**
 * @param {Verdict} verdict
 * @param {Draw} draw
 * @param {import("./kept.js").Promised} kept
 * @param {Entry | null} entry
 */
function findings({ terms, entries, faults, own }, draw, kept, entry) {
  const proved = promisesOf(terms);
  const changed = changedParts({ ...promisesOf(draw), ...kept }, proved);
  const wrongs = [
    ...faults.map((fault) => words.faults[fault]),
    ...changed.map((part) => words.changed[part]),
    terms.sale_id !== draw.sale_id && words.otherSale,
    terms.beacon_value !== draw.beacon_value && words.otherValue,
    entry && own?.variantId !== entry.variant_id && words.missing(entry.entry),
  ].filter(Boolean);
  if (wrongs.length) {
    return [notice("error", el("strong", {}, words.failed), ...wrongs.map((wrong) => el("p", {}, wrong)), el("p", {}, words.complain))];
  }
  const rank = own && words.rank(count(own.rank), count(own.of), count(own.units));
  const beacon = !draw.beacon ? words.noBeacon : kept.entriesHash ? words.beacon : words.beaconUnseen;
  return [
    notice("info", el("strong", {}, words.passed), rank && el("p", {}, rank)),
    el("p", {}, [words.follows(count(entries)), kept.commitment ? words.sameSecret : words.unseenSecret, beacon].join(words.gap)),
  ];
}
