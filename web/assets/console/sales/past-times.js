// A time in the past opens or ends a sale at once, and is usually a slip. So the form asks first.

import { now } from "../../lib/clock.js";
import { ask } from "../kit/dialog.js";
import { radios } from "../kit/fields.js";
import { fieldError, WentBack } from "../kit/form.js";
import { common } from "../kit/messages.js";
import { when } from "../kit/time.js";
import { words } from "./messages.js";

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
    throw fieldError("ends_at", words.pastTimes.passed(when(now(), span.time_zone)));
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
      ? words.pastTimes.drawEnds
      : words.pastTimes.saleEnds;
  /** @type {[string, string, string?][]} */
  const choices = [[stored.ends_at, words.pastTimes.keepEnd(when(stored.ends_at, zone))], ["now", words.pastTimes.endNow, consequence]];
  if (!hasPassed(evening)) choices.unshift([evening, words.pastTimes.endAt(when(evening, zone)), words.pastTimes.halfDayLater]);
  let end = "";
  const answered = await ask({
    title: words.pastTimes.endTitle,
    message: words.pastTimes.typed(when(typed, zone), when(now(), zone)),
    fields: [radios(words.pastTimes.meant, "end", choices, choices[0][0])],
    action: common.save,
    submit: async ({ text }) => (end = text("end")),
  });
  if (!answered) throw new WentBack();
  return end === "now" ? new Date(now()).toISOString() : end;
}

/** @param {Span} span */
async function askToOpen({ starts_at: start, time_zone: zone }) {
  const answered = await ask({
    title: words.pastTimes.openTitle,
    message: words.pastTimes.opens(when(start, zone), when(now(), zone)),
    action: words.pastTimes.open,
    submit: async () => undefined,
  });
  if (!answered) throw new WentBack();
}
