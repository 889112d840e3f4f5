// Long work on many orders, with its progress in a dialog.

import { ApiError, pause, withRetries } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { table } from "../kit/table.js";
import { errorMessage } from "../kit/toast.js";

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
  const leave = el("button", { class: "button", type: "button" }, "Stop");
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
      const cause = error instanceof ApiError && error.unanswered ? "No answer came, so it may or may not be done." : errorMessage(error);
      return batch.map(({ id }) => ({ id, cause }));
    });
  }

  async function worker() {
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      failures.push(...(await attempt(batch)));
      bar.value += batch.length;
      setText(status, `Done: ${count(bar.value - failures.length)} of ${count(total)}.`);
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
  setText(leave, "Close");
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
    ["Order", ({ id }) => el("a", { href: `/admin/orders/${id}`, target: "_blank" }, id)],
    ["Why not", ({ cause }) => cause],
  ];
  const counts = [failures.length && `Failed: ${count(failures.length)}.`, untried && `Not tried: ${count(untried)}.`];
  return [
    el("p", { class: "notice" }, [...counts, "Doing it again is safe, and leaves out what is done."].filter(Boolean).join(" ")),
    failures.length > 0 && table(columns, failures.slice(0, maxFailuresShown)),
  ];
}
