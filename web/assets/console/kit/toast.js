// Toasts: brief messages about how an action went.

import { ApiError } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { TabStorage } from "../../lib/tab-storage.js";
import { explain } from "../../ui/notice.js";

const showMs = 6000;

/** @type {TabStorage<string>} */
const pending = new TabStorage("console", "toast");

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
 * Loads a page, this one by default, and shows a toast there.
 * @param {string} message
 * @param {string} [href]
 */
export function goWithToast(message, href) {
  pending.value = message;
  if (href) location.assign(href);
  else location.reload();
  // A promise that never resolves keeps the button busy, so that a second press cannot repeat the action.
  return new Promise(() => undefined);
}

export function showPendingToast() {
  if (pending.value) toast(pending.value);
  pending.value = null;
}

/**
 * Puts an error into words. Staff get the server's own, which are more exact than a shopper's.
 * @param {unknown} error
 */
export function errorMessage(error) {
  const refused = error instanceof ApiError && !error.temporary && error.code !== "unauthenticated";
  return (refused && error.message) || explain(error);
}

/**
 * Runs a task, and shows its failure in a toast.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    toast(errorMessage(error), "error");
  }
}
