// What the shop cannot settle without a person.

import { read } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { Slot } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { loadMethods } from "../kit/methods.js";
import { button, empty, heading } from "../kit/page.js";
import { table } from "../kit/table.js";
import { toast } from "../kit/toast.js";
import { followAttention, refreshAttention, total } from "./count.js";
import { kindOf } from "./kinds.js";
import { words } from "./messages.js";

/** @param {HTMLElement} main */
export default async function (main) {
  /** @type {[List<Concerns>, void]} */
  const [{ data }] = await Promise.all([read("/admin/attention"), loadMethods()]);
  const slot = new Slot();

  /** @type {OrderControl} */
  function control(label, task, done, look) {
    async function run() {
      if (!(await task())) return;
      toast(done);
      refreshAttention();
    }
    return can("manager") && button(label, run, look);
  }

  /** @param {Concerns[]} groups */
  function draw(groups) {
    const focused = slot.node.contains(document.activeElement);
    const panels = () => groups.map((group) => panel(group, control));
    slot.draw(groups, () => el("div", { class: "stack" }, ...(groups.length ? panels() : [el("div", { class: "panel" }, empty(words.nothing))])));
    if (focused && !slot.node.contains(document.activeElement)) Object.assign(find(main, "h1"), { tabIndex: -1 }).focus({ preventScroll: true });
  }

  fill(main, heading(words.title, { lead: words.lead }), slot.node);
  draw(data);
  followAttention(draw);
}

/**
 * @param {Concerns} group
 * @param {OrderControl} control
 */
function panel(group, control) {
  const { title, advice, columns, actions, forAll } = kindOf(group.kind);
  /** @type {import("../kit/table.js").Column<Concern>[]} */
  const buttons = actions && can("manager") ? [[words.actions, (item) => el("div", { class: "row" }, ...actions(item, control)), "actions"]] : [];
  return el(
    "section",
    { class: "panel stack concerns" },
    el("div", {}, el("h2", {}, title, " ", el("span", { class: "count" }, total([group]))), el("p", { class: "muted" }, advice)),
    table([...columns, ...buttons], group.items),
    group.count > group.items.length && el("p", { class: "hint" }, words.firstOnly(String(group.items.length))),
    forAll && group.count > 1 && el("div", { class: "row" }, ...forAll(control)),
  );
}
