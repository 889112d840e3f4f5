// Brief word of how an action went.

import { ApiError } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { Memory } from "../../lib/memory.js";
import { explain } from "../../ui/notice.js";

const showMs = 6000;

/** @type {Memory<string>} */
const left = new Memory("console", "toast");

export const toastRegion = el("div", { class: "toasts", role: "status" });

/**
 * An error stays until it is dismissed.
 * @param {string} message
 * @param {"info" | "error"} [tone]
 */
export function toast(message, tone = "info") {
  const node = el("p", { class: "toast", "data-tone": tone }, message);
  if (tone === "error") node.append(el("button", { "aria-label": "Dismiss", onclick: () => node.remove() }, "×"));
  else setTimeout(() => node.remove(), showMs);
  fill(toastRegion, node);
}

/**
 * Loads a page, this one by default, and says something there.
 * @param {string} message
 * @param {string} [href]
 */
export function goWithToast(message, href) {
  left.value = message;
  if (href) location.assign(href);
  else location.reload();
  // Never settling keeps the button busy, so that a second press cannot repeat the action.
  return new Promise(() => undefined);
}

export function showLeftToast() {
  if (left.value) toast(left.value);
  left.value = null;
}

/**
 * Puts an error into words. Staff get the server's own, which are more exact than a shopper's.
 * @param {unknown} error
 */
export function reason(error) {
  const refused = error instanceof ApiError && !error.temporary && error.code !== "unauthenticated";
  return (refused && error.message) || explain(error);
}

/**
 * Runs a task, and tells of its failure.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    toast(reason(error), "error");
  }
}
