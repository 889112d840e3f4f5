// A shopper's entries in draws, and their places in waiting rooms and on waitlists.

import { read } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { count, dateTime } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { Notice } from "../ui/notice.js";
import { badge, picture, taskButton } from "../ui/parts.js";
import { words } from "./messages.js";

const firstPage = "/account/entries";
const pollMs = 15_000;

/** @type {Partial<Record<OwnEntry["status"], string>>} the badge's colour for each status that can still change */
const undecided = { entered: "upcoming", drawing: "upcoming", in_reserve: "waiting", waiting: "waiting", admitted: "open" };

/**
 * Reads the entries, and keeps them fresh in two sections: those that may still come to something, and the rest.
 * @param {() => void} onDrawn
 */
export async function entrySections(onDrawn) {
  const [currentList, pastList] = [el("ul", { class: "stack" }), el("ul", { class: "stack" })];
  const notice = new Notice();
  const more = taskButton("button", words.entries.more, () => loadMore().catch((error) => notice.fail(error)));
  const current = el("section", { class: "stack" }, el("h2", {}, words.entries.current), currentList);
  const past = el("section", { class: "stack" }, el("h2", {}, words.entries.past), pastList, notice.node, more);
  /** @type {List<OwnEntry>} */
  const first = await read(firstPage);
  let { data: entries, next } = first;
  let drawn = "";

  function draw() {
    past.hidden = !next && entries.every(({ status }) => undecided[status]);
    more.hidden = !next;
    if (drawn === JSON.stringify(entries)) return;
    drawn = JSON.stringify(entries);
    fill(currentList, ...entries.filter(({ status }) => undecided[status]).map(row));
    fill(pastList, ...entries.filter(({ status }) => !undecided[status]).map(row));
    current.hidden = !currentList.firstChild;
  }

  async function loadMore() {
    /** @type {List<OwnEntry>} */
    const page = await read(`${firstPage}?after=${next}`);
    notice.clear();
    entries = [...entries, ...page.data];
    next = page.next;
    draw();
  }

  draw();
  poll(firstPage, pollMs, (/** @type {List<OwnEntry>} */ page) => {
    // What was loaded from beyond the first page stays.
    entries = [...page.data, ...entries.filter((entry) => page.next && Number(entry.sale_id) < Number(page.next))];
    draw();
    onDrawn();
  });
  return { current, past };
}

/** @param {OwnEntry} entry */
function row(entry) {
  const { kinds, statuses } = words.entries;
  const choice = [kinds[entry.kind], entry.product_title !== entry.title && entry.product_title, entry.variant_name];
  const state = badge(undecided[entry.status] ?? (["won", "ordered"].includes(entry.status) ? "paid" : "ended"), statuses[entry.status]);
  return el(
    "li",
    { class: "panel order-row" },
    picture(entry.pictures[0]),
    el(
      "div",
      {},
      el("h3", {}, el("a", { href: `/sales/${entry.sale_id}` }, entry.title)),
      el("p", { class: "hint" }, choice.filter(Boolean).join(" · ")),
      el("p", { class: "hint" }, detailOf(entry)),
    ),
    state,
  );
}

/** @param {OwnEntry} entry */
function detailOf({ kind, status, ahead, starts_at: start, ends_at: end }) {
  if (ahead !== undefined) return ahead ? words.entries.ahead(count(ahead)) : words.entries.first;
  if (status === "in_reserve") return words.entries.reserve;
  if (status === "entered") return kind === "draw" ? words.entries.closes(dateTime(end)) : words.entries.starts(dateTime(start));
  return dateTime(kind === "draw" ? end : start);
}
