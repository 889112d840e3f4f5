// When a sale runs.

import { now } from "../../lib/clock.js";
import { el } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { shop } from "../kit/context.js";
import { controlOf, select } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { clockTime, zoneChoices } from "../kit/time.js";
import { words } from "./messages.js";
import { hasPassed } from "./past-times.js";
import { TimeField } from "./time-field.js";

const hourMs = 3_600_000;
const weekMs = 7 * 24 * hourMs;

/**
 * @param {Sale | undefined} model the sale that is edited or copied
 * @param {boolean} editing
 */
export function schedule(model, editing) {
  const first = model?.time_zone || shop.time_zone;
  const zoneField = select(words.fields.zone, "time_zone", zoneChoices(first), { value: first, hint: words.schedule.zoneHint });
  const zone = () => controlOf(zoneField).value;
  // Release 1 left a sale that was ended before its start with no length to copy.
  const hasTimes = model?.starts_at !== model?.ends_at;
  let [from, to] = model && hasTimes ? nextWeeks(model, first) : nextHour(first);
  const hasOpenRoom = editing && model?.mode === "queue" && hasPassed(model.starts_at);
  const hint = hasOpenRoom ? words.schedule.reshuffles : "";
  const starts = new TimeField(words.fields.starts, "starts_at", zone, { at: editing ? model?.starts_at : null, local: from, required: true, hint });
  const ends = new TimeField(words.fields.ends, "ends_at", zone, { at: editing ? model?.ends_at : null, local: to, required: true });
  const check = () => Promise.all([starts.check(), ends.check()]);
  zoneField.addEventListener("change", () => {
    const [start, end] = [starts, ends].map(({ node }) => controlOf(node));
    // The suggested times mean the next full hour, which another zone's clocks show differently.
    if (!hasTimes && start.value === from && end.value === to) [start.value, end.value] = [from, to] = nextHour(zone());
    check();
  });
  check();

  async function read() {
    const span = { starts_at: await starts.instant(), ends_at: await ends.instant() };
    if (Date.parse(span.ends_at) <= Date.parse(span.starts_at)) throw fieldError("ends_at", words.schedule.endsEarly);
    return { ...span, time_zone: zone() };
  }

  return { node: section(words.schedule.title, el("div", { class: "fields roomy" }, starts.node, ends.node), zoneField), zone, read };
}

/**
 * The local start and end of 24 hours that begin at the next full hour.
 * @param {string} zone
 */
function nextHour(zone) {
  return [1, 25].map((hours) => `${clockTime(now() + hours * hourMs, zone).slice(0, -2)}00`);
}

/**
 * The sale's clock times, moved on by as few whole weeks as put them in the future.
 * Adding the weeks as if the times were UTC keeps 10:00 at 10:00 across a change to summer time.
 * @param {Sale} sale
 * @param {string} zone
 */
function nextWeeks(sale, zone) {
  const [starts, ends, present] = [sale.starts_at, sale.ends_at, now()].map((time) => Date.parse(`${clockTime(time, zone)}Z`));
  const weeks = Math.max(1, Math.floor((present - starts) / weekMs) + 1);
  return [starts, ends].map((time) => clockTime(time + weeks * weekMs, "UTC"));
}
