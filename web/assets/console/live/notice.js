// The notice that everyone on a sale's page sees.

import { el, setText } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { textarea } from "../kit/fields.js";
import { button } from "../kit/page.js";
import { toast } from "../kit/toast.js";

/**
 * Returns a function that replaces the notice that a sale had.
 * @param {Sale} sale
 */
const saver = (sale) => editor(sale, { path: `/admin/sales/${sale.id}`, fieldsOf: ({ notice }) => ({ notice }), labels: { notice: ["Notice"] } });

/** @param {Sale} sale */
export async function askForNotice(sale) {
  const save = saver(sale);
  const saved = await ask({
    title: "Notice to shoppers",
    message: "Everyone on this sale’s page sees it at once, until you clear it.",
    fields: [textarea("Notice", "notice", { value: sale.notice, rows: 3, required: true, hint: "Up to 500 characters." })],
    action: "Post it",
    submit: (values) => save({ notice: values.text("notice") }),
  });
  if (saved) toast("The notice is posted.");
}

/**
 * @param {() => Sale} latest
 * @param {() => void} onChange
 */
export function noticePanel(latest, onChange) {
  const words = el("p");
  const clear = button("Clear the notice", () => saver(latest())({ notice: "" }).then(onChange), "small");
  const node = section("Notice to shoppers", words, can("manager") && el("div", { class: "row" }, clear));
  node.classList.add("posted-notice");

  function draw() {
    const { notice, archived } = latest();
    node.hidden = !notice || archived;
    setText(words, notice);
  }

  return { node, draw };
}
