// Polls the Attention list, and shows its count in the navigation.

import { el, setText } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { poll } from "../../lib/poll.js";

const path = "/admin/attention";
const everyMs = 30_000;
/** The Attention page polls faster, so that staff soon see the result of an action. */
const onPageMs = 3000;

/** @type {HTMLElement[]} */
const counts = [];
/** @type {((groups: Concerns[]) => void) | undefined} */
let listener;
/** @type {ReturnType<typeof poll> | undefined} */
let watch;

/** @param {Concerns[]} groups */
export function total(groups) {
  const sum = groups.reduce((all, group) => all + group.count, 0);
  return sum ? `${count(sum)}${groups.some(({ more }) => more) ? "+" : ""}` : "";
}

/** Makes a count that stays up to date, and is hidden at zero. */
export function attentionCount() {
  const node = el("span", { class: "count" });
  counts.push(node);
  return node;
}

export function watchAttention() {
  watch = poll(path, () => (listener ? onPageMs : everyMs), (/** @type {List<Concerns>} */ { data }) => {
    for (const node of counts) setText(node, total(data));
    listener?.(data);
  });
  watch.soon();
}

export const refreshAttention = () => watch?.soon();

/** @param {(groups: Concerns[]) => void} onGroups */
export function followAttention(onGroups) {
  listener = onGroups;
  refreshAttention();
}
