// Toasts: brief messages about how an action went.

import { el, fill } from "../../lib/dom.js";
import { TabStorage } from "../../lib/tab-storage.js";
import { common } from "./messages.js";
import { errorWords } from "./refusals.js";
import { hasUnsaved } from "./unsaved.js";

export { errorMessage } from "./refusals.js";

const showMs = 6000;

/** @type {TabStorage<string>} */
const pending = new TabStorage("console", "toast");

export const toastRegion = el("div", { class: "toasts", role: "status" });

/**
 * An error stays until it is dismissed.
 * @param {string | Node} message
 * @param {"info" | "error"} [tone]
 */
export function toast(message, tone = "info") {
  const node = el("p", { class: "toast", "data-tone": tone }, message);
  if (tone === "error") node.append(el("button", { "aria-label": common.dismiss, onclick: () => node.remove() }, "×"));
  else setTimeout(() => node.remove(), showMs);
  fill(toastRegion, node);
}

/**
 * Loads a page, this one by default, and shows a toast there. This page is not loaded afresh over unsaved input.
 * @param {string} message
 * @param {string} [href]
 */
export function goWithToast(message, href) {
  if (!href && hasUnsaved()) return Promise.resolve(toast(common.sentences(message, common.form.othersUnsaved)));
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
 * Runs a task, and shows its failure in a toast.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    toast(errorWords(error), "error");
  }
}
