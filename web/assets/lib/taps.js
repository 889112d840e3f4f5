// Ignores a tap that was aimed at something else: one on a control that has only just appeared, moved or changed.
// Every page of the shop and the console loads this. The keyboard is never held up.
//
// A control that people race for names its action in data-urgent, which is empty while it is switched off. It takes a
// tap as soon as it is switched on, wherever it then is and however fast the finger drums.

import { stage } from "./stage.js";

/** Longer than a slow double click, and about the time that it takes to read a label and reach for it. */
const settleMs = 500;
const controls = "a, button, summary, [type=checkbox], label:has([type=checkbox])";

/** @typedef {{label: string, x: number, y: number, since: number}} Sighting */

/** @type {Map<Element, Sighting>} the controls on show */
let seen = new Map();
/** @type {{control: Element | null, x: number, y: number, at: number, ignored: boolean} | undefined} */
let lastTap;
let frame = 0;

function survey() {
  const reachable = stage.root.querySelector("dialog[open]") ?? stage.root;
  const shown = /** @type {HTMLElement[]} */ ([...reachable.querySelectorAll(controls)]).filter((control) => control.offsetWidth > 0);
  seen = new Map(shown.map((control) => [control, sight(control, seen.get(control))]));
}

/**
 * @param {HTMLElement} control
 * @param {Sighting} [before]
 * @returns {Sighting}
 */
function sight(control, before) {
  const { urgent } = control.dataset;
  const latest = { label: urgent ?? control.textContent ?? "", ...placeOf(control), since: performance.now() };
  if (!before) return latest;
  const renamed = latest.label !== before.label;
  const moved = Math.abs(latest.x - before.x) > control.offsetWidth / 2 || Math.abs(latest.y - before.y) > control.offsetHeight / 2;
  const changed = urgent === undefined ? renamed || moved : renamed && before.label && latest.label;
  return changed ? latest : { ...latest, since: before.since };
}

/**
 * An element's place in the layout, which scrolling does not change.
 * @param {Element | null} element
 * @returns {{x: number, y: number}}
 */
function placeOf(element) {
  if (!(element instanceof HTMLElement)) return { x: 0, y: 0 };
  const { x, y } = placeOf(element.offsetParent);
  return { x: x + element.offsetLeft, y: y + element.offsetTop };
}

/**
 * @param {HTMLElement} control
 * @param {number} at
 */
function isHurried(control, at) {
  if (at - (seen.get(control)?.since ?? -Infinity) < settleMs) return true;
  if (!lastTap || at - lastTap.at > settleMs || "urgent" in control.dataset) return false;
  // A finger that is still drumming on one spot has not seen what has come under it.
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const sameSpot = left <= lastTap.x && lastTap.x <= right && top <= lastTap.y && lastTap.y <= bottom;
  return sameSpot && (lastTap.ignored || lastTap.control !== control);
}

/** @param {MouseEvent} click */
function judge(click) {
  // A click that a key or a script makes has no count of presses.
  if (click.detail === 0) return;
  survey();
  const control = /** @type {Element} */ (click.target).closest(controls);
  const ignored = control instanceof HTMLElement && isHurried(control, click.timeStamp);
  lastTap = { control, x: click.clientX, y: click.clientY, at: click.timeStamp, ignored };
  if (!ignored) return;
  click.preventDefault();
  click.stopImmediatePropagation();
}

function surveyNextFrame() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(survey);
}

new MutationObserver(surveyNextFrame).observe(stage.body, { subtree: true, childList: true, attributes: true });
new ResizeObserver(surveyNextFrame).observe(stage.body);
stage.top.addEventListener("click", (click) => judge(/** @type {MouseEvent} */ (click)), true);
