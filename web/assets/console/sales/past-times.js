// A time in the past opens or ends a sale at once, and is usually a slip. So the form asks first.

import { now } from "../../lib/clock.js";
import { ask } from "../kit/dialog.js";
import { radios } from "../kit/fields.js";
import { fieldError, WentBack } from "../kit/form.js";
import { when } from "../kit/time.js";

/** @typedef {{starts_at: string, ends_at: string, time_zone: string}} Span */

const halfDayMs = 12 * 3_600_000;

/** @param {string} time */
export const hasPassed = (time) => Date.parse(time) <= now();

/**
 * Returns the times that the person means, and throws if they go back or the sale would never be open.
 * @param {Span} span as it was typed
 * @param {boolean} published whether shoppers can see the sale once it is saved
 * @param {Sale} [stored]
 * @returns {Promise<Span>}
 */
export async function confirmTimes(span, published, stored) {
  const isRunning = stored && published && hasPassed(stored.starts_at);
  if (hasPassed(span.ends_at) && span.ends_at !== stored?.ends_at) {
    if (isRunning) return { ...span, ends_at: await askForEnd(span, stored) };
    throw fieldError("ends_at", `This has passed: it is now ${when(now(), span.time_zone)}. Check the year, and AM or PM.`);
  }
  if (published && !isRunning && hasPassed(span.starts_at)) await askToOpen(span);
  return span;
}

/**
 * @param {Span} span
 * @param {Sale} stored
 */
async function askForEnd({ ends_at: typed, time_zone: zone }, stored) {
  const evening = new Date(Date.parse(typed) + halfDayMs).toISOString();
  const consequence =
    stored.mode === "draw"
      ? "Entries close and the winners are drawn. That cannot be undone."
      : "Selling stops. After 10 minutes the sale closes for good, and its units go back to the product.";
  /** @type {[string, string, string?][]} */
  const choices = [[stored.ends_at, `Keep the end at ${when(stored.ends_at, zone)}`], ["now", "End it now", consequence]];
  if (!hasPassed(evening)) choices.unshift([evening, `End at ${when(evening, zone)}`, "That is 12 hours later than you typed."]);
  let end = "";
  const answered = await ask({
    title: "That end has passed",
    message: `You typed ${when(typed, zone)}, and it is now ${when(now(), zone)}.`,
    fields: [radios("What did you mean?", "end", choices, choices[0][0])],
    action: "Save",
    submit: async ({ text }) => (end = text("end")),
  });
  if (!answered) throw new WentBack();
  return end === "now" ? new Date(now()).toISOString() : end;
}

/** @param {Span} span */
async function askToOpen({ starts_at: start, time_zone: zone }) {
  const answered = await ask({
    title: "Open the sale at once?",
    message: `Its start, ${when(start, zone)}, has passed: it is now ${when(now(), zone)}. It opens to shoppers as soon as you save. To open it later, go back and change the start.`,
    action: "Open it now",
    submit: async () => undefined,
  });
  if (!answered) throw new WentBack();
}
