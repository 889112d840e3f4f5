// A product's pictures, of which the first is the one that lists show.

import { read, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { Notice } from "../../ui/notice.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { isConflict } from "../kit/edits.js";
import { controlOf, input } from "../kit/fields.js";
import { common } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { button } from "../kit/page.js";
import { errorMessage } from "../kit/refusals.js";
import { pictureTypes, upload } from "../kit/upload.js";
import { words } from "./messages.js";

/** @param {Product} product */
export async function picturesPanel({ id, pictures }) {
  const path = `/admin/products/${id}`;
  const list = el("ul", { class: "pictures", tabindex: -1 });
  const none = el("p", { class: "muted" }, words.pictures.none);
  const past = el("div", { class: "stack" });
  const notice = new Notice();
  const hint = words.pictures.hint;
  const chooser = input(words.pictures.add, "picture", { type: "file", accept: pictureTypes, multiple: true, hint, onchange: add });

  /** @param {{pictures: string[]}} latest */
  function draw(latest) {
    pictures = latest.pictures;
    none.hidden = pictures.length > 0;
    list.hidden = !none.hidden;
    fill(list, ...pictures.map((src, i) => el("li", {}, el("img", { src, alt: words.pictures.numbered(String(i + 1)) }), can("manager") && tools(i))));
  }

  /** @param {number} i */
  function tools(i) {
    const others = pictures.filter((_, at) => at !== i);
    /** @param {number} to */
    const move = (to) => save([...others.slice(0, to), pictures[i], ...others.slice(to)]);
    const message = words.pictures.removeMessage;
    const remove = () => ask({ title: words.pictures.removeTitle(String(i + 1)), message, action: words.pictures.removeAction, danger: true, submit: () => save(others) });
    return el(
      "div",
      {},
      i > 0 && tool("←", words.pictures.earlier(String(i + 1)), () => move(i - 1)),
      i < others.length && tool("→", words.pictures.later(String(i + 1)), () => move(i + 1)),
      tool("×", words.pictures.remove(String(i + 1)), remove),
    );
  }

  /** @param {string[]} order */
  async function save(order) {
    try {
      draw(await sendSurely("PATCH", path, { pictures: order, expected: { pictures } }));
      notice.say(words.pictures.saved);
    } catch (error) {
      if (!isConflict(error)) throw error;
      draw(await read(path));
      notice.say(words.pictures.conflict, "error");
    }
    await drawPast();
    list.focus();
  }

  async function drawPast() {
    /** @type {List<{name: string, address: string}>} */
    const { data } = await read(`${path}/past-pictures`);
    const items = data.map(({ name, address }, i) => {
      const tools = can("manager") && el("div", {}, tool(common.delete, words.pictures.eraseRemoved(String(i + 1)), () => erase(name)));
      return el("li", {}, el("img", { src: address, alt: words.pictures.removed(String(i + 1)) }), tools);
    });
    past.hidden = !items.length;
    fill(past, el("p", { class: "muted" }, words.pictures.past), el("ul", { class: "pictures" }, ...items));
  }

  /** @param {string} name */
  function erase(name) {
    return ask({
      title: words.pictures.eraseTitle,
      message: words.pictures.eraseMessage,
      action: words.pictures.eraseAction,
      danger: true,
      async submit() {
        await sendSurely("DELETE", `/admin/pictures/${name}`);
        await drawPast();
        notice.say(words.pictures.erased);
      },
    });
  }

  async function add() {
    const files = [...(controlOf(chooser).files ?? [])];
    controlOf(chooser).value = "";
    const failures = [];
    for (const file of files) {
      notice.say(words.pictures.sending(file.name));
      try {
        // A product has each picture once, so a file can be sent again.
        draw(await withRetries(() => upload("POST", `${path}/pictures`, file)));
        await drawPast();
      } catch (error) {
        failures.push(words.pictures.failed(file.name, errorMessage(error)));
      }
    }
    if (!failures.length) return notice.say(words.pictures.saved);
    notice.say(common.sentences(words.pictures.partlySaved(String(files.length - failures.length), String(files.length)), ...failures), "error");
  }

  draw({ pictures });
  await drawPast();
  return section(words.pictures.title, none, list, can("manager") && chooser, past, notice.node);
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => Promise<unknown>} task
 */
function tool(sign, label, task) {
  return Object.assign(button(sign, task, "small"), { ariaLabel: label, title: label });
}
