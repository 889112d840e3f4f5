// Telling the shopper what happened.

import { ApiError } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { count, countryList, dateTime, waitingTime } from "../lib/format.js";
import { inConsole } from "../lib/language.js";
import { hasAttention, stage } from "../lib/stage.js";
import { text } from "../messages.js";

/** What a reason's words can format its parameters with. */
const formats = { count, countryList, dateTime };

/**
 * The message for an error, by its reason or else by its code. Anything but an ApiError is a bug, and is also logged.
 * @param {unknown} error
 * @param {import("../messages.js").ByReason} [ownReasons] a form's own words, which come first
 */
export function explain(error, ownReasons = {}) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return text.unexpected;
  }
  const { reason, params, request_id: id } = error.problem;
  const wait = waitingTime(error.retryAfterMs);
  const words = reason && (ownReasons[reason] ?? text.reasons[reason]);
  if (words) return typeof words === "string" ? words : words({ ...params, wait }, formats);
  if (error.status === 429) return text.rateLimited(wait);
  const fault = inConsole ? error.message : text.faults[error.code];
  const unexpected = id ? `${text.unexpected} ${text.reference(id)}` : text.unexpected;
  return text.errors[error.code] ?? ((error.status < 500 && fault) || unexpected);
}

/** A line that is hidden while empty, and that screen readers announce when it changes. */
export class Notice {
  node = el("p", { class: "notice", role: "status" });

  /**
   * @param {string} message
   * @param {"info" | "error"} [tone]
   */
  say(message, tone = "info") {
    this.node.dataset.tone = tone;
    setText(this.node, message);
    if (message && hasAttention()) this.node.scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  fail(error) {
    this.say(explain(error), "error");
  }

  clear() {
    this.say("");
  }
}

/**
 * The error and a retry button, in place of a view that could not be loaded.
 * @param {unknown} error
 */
export function failure(error) {
  return el(
    "div",
    { class: "empty", role: "alert" },
    el("p", {}, explain(error)),
    el("button", { class: "button", onclick: stage.reload }, text.tryAgain),
  );
}
