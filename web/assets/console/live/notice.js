// The notice that everyone on a sale's page sees.

import { el, setText } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { editor } from "../kit/edits.js";
import { textarea } from "../kit/fields.js";
import { button } from "../kit/page.js";
import { toast } from "../kit/toast.js";
import { words } from "./messages.js";

/**
 * Returns a function that replaces the notice that a sale had.
 * @param {Sale} sale
 */
const saver = (sale) => editor(sale, { path: `/admin/sales/${sale.id}`, fieldsOf: ({ notice }) => ({ notice }), labels: { notice: [words.notice.label] } });

/** @param {Sale} sale */
export async function askForNotice(sale) {
  const save = saver(sale);
  const saved = await ask({
    title: words.notice.title,
    message: words.notice.message,
    fields: [textarea(words.notice.label, "notice", { value: sale.notice, rows: 3, required: true, hint: words.notice.hint })],
    action: words.notice.post,
    submit: (values) => save({ notice: values.text("notice") }),
  });
  if (saved) toast(words.notice.posted);
}

/**
 * @param {() => Sale} latest
 * @param {() => void} onChange
 */
export function noticePanel(latest, onChange) {
  const text = el("p");
  const clear = button(words.notice.clear, () => saver(latest())({ notice: "" }).then(onChange), "small");
  const node = section(words.notice.title, text, can("manager") && el("div", { class: "row" }, clear));
  node.classList.add("posted-notice");

  function draw() {
    const { notice, archived } = latest();
    node.hidden = !notice || archived;
    setText(text, notice);
  }

  return { node, draw };
}
