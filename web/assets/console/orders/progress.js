// Long work on many orders, with its progress in a dialog.

import { ApiError, pause, withRetries } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { common } from "../kit/messages.js";
import { table } from "../kit/table.js";
import { errorMessage } from "../kit/toast.js";
import { words } from "./messages.js";

/** @typedef {{id: string, cause: string}} Failure */

const workers = 4;
const maxFailuresShown = 200;

/**
 * Sends a request that is safe to repeat, and waits out a rate limit however long it is.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function patiently(send) {
  for (;;) {
    try {
      return await withRetries(send);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 429)) throw error;
      await pause(Math.max(error.retryAfterMs, 1000));
    }
  }
}

/**
 * Works through batches of orders, a few at a time, and resolves once the person has closed the result.
 * A refusal fails its own orders. Any other error stops the work, since the rest would meet it too.
 * @template {{id: string}} T
 * @param {string} title
 * @param {T[][]} batches
 * @param {(batch: T[]) => Promise<Failure[]>} work
 */
export async function showProgress(title, batches, work) {
  const total = batches.flat().length;
  const bar = el("progress", { max: total, value: 0, "aria-label": title });
  const status = el("p", { role: "status" });
  const result = el("div", { class: "stack" });
  const leave = el("button", { class: "button", type: "button" }, words.progress.stop);
  const dialog = el("dialog", { class: "panel", "aria-label": title }, el("div", { class: "stack" }, el("h2", {}, title), bar, status, result, el("div", { class: "row" }, leave)));
  const waiting = [...batches].reverse();
  /** @type {Failure[]} */
  const failures = [];
  let running = true;

  function stop() {
    waiting.length = 0;
  }

  /** @param {T[]} batch */
  function attempt(batch) {
    return work(batch).catch((error) => {
      if (!(error instanceof ApiError) || error.temporary || error.status === 401 || error.status === 403) stop();
      const cause = error instanceof ApiError && error.unanswered ? words.progress.unanswered : errorMessage(error);
      return batch.map(({ id }) => ({ id, cause }));
    });
  }

  async function worker() {
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      failures.push(...(await attempt(batch)));
      bar.value += batch.length;
      setText(status, words.progress.done(count(bar.value - failures.length), count(total)));
    }
  }

  const warn = (/** @type {Event} */ event) => event.preventDefault();
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve)).then(stop);
  leave.addEventListener("click", () => (running ? stop() : dialog.close()));
  dialog.addEventListener("cancel", (event) => running && warn(event));
  addEventListener("beforeunload", warn);
  document.body.append(dialog);
  dialog.showModal();
  await Promise.all(Array.from({ length: workers }, worker));
  removeEventListener("beforeunload", warn);
  running = false;
  fill(result, ...outcome(total - bar.value, failures));
  setText(leave, words.progress.close);
  await closed;
  dialog.remove();
}

/**
 * @param {number} untried
 * @param {Failure[]} failures
 */
function outcome(untried, failures) {
  if (!untried && !failures.length) return [];
  /** @type {import("../kit/table.js").Column<Failure>[]} */
  const columns = [
    [words.labels.order, ({ id }) => el("a", { href: `/admin/orders/${id}`, target: "_blank" }, id)],
    [words.progress.cause, ({ cause }) => cause],
  ];
  const counts = [failures.length > 0 && words.progress.failed(count(failures.length)), untried > 0 && words.progress.untried(count(untried))];
  return [
    el("p", { class: "notice" }, common.sentences(...counts, words.progress.safe)),
    failures.length > 0 && table(columns, failures.slice(0, maxFailuresShown)),
  ];
}
