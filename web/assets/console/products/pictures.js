// A product's pictures, of which the first is the one that lists show.

import { read, withRetries } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { Notice } from "../../ui/notice.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { isConflict } from "../kit/edits.js";
import { controlOf, input } from "../kit/fields.js";
import { sendSurely } from "../kit/once.js";
import { button } from "../kit/page.js";
import { errorMessage } from "../kit/refusals.js";
import { pictureTypes, upload } from "../kit/upload.js";

/** @param {Product} product */
export async function picturesPanel({ id, pictures }) {
  const path = `/admin/products/${id}`;
  const list = el("ul", { class: "pictures", tabindex: -1 });
  const none = el("p", { class: "muted" }, "No pictures yet.");
  const past = el("div", { class: "stack" });
  const notice = new Notice();
  const hint = "JPEG, PNG, WebP or GIF, up to 10 MiB each. The first is the main one.";
  const chooser = input("Add pictures", "picture", { type: "file", accept: pictureTypes, multiple: true, hint, onchange: add });

  /** @param {{pictures: string[]}} latest */
  function draw(latest) {
    pictures = latest.pictures;
    none.hidden = pictures.length > 0;
    list.hidden = !none.hidden;
    fill(list, ...pictures.map((src, i) => el("li", {}, el("img", { src, alt: `Picture ${i + 1}` }), can("manager") && tools(i))));
  }

  /** @param {number} i */
  function tools(i) {
    const others = pictures.filter((_, at) => at !== i);
    /** @param {number} to */
    const move = (to) => save([...others.slice(0, to), pictures[i], ...others.slice(to)]);
    const message = "An uploaded picture is deleted, unless an order or another product shows it.";
    const remove = () => ask({ title: `Remove picture ${i + 1}?`, message, action: "Remove picture", danger: true, submit: () => save(others) });
    return el(
      "div",
      {},
      i > 0 && tool("←", `Move picture ${i + 1} earlier`, () => move(i - 1)),
      i < others.length && tool("→", `Move picture ${i + 1} later`, () => move(i + 1)),
      tool("×", `Remove picture ${i + 1}`, remove),
    );
  }

  /** @param {string[]} order */
  async function save(order) {
    try {
      draw(await sendSurely("PATCH", path, { pictures: order, expected: { pictures } }));
      notice.say("Pictures saved.");
    } catch (error) {
      if (!isConflict(error)) throw error;
      draw(await read(path));
      notice.say("Somebody else has changed the pictures, so nothing was saved. Here they are as they stand now.", "error");
    }
    await drawPast();
    list.focus();
  }

  async function drawPast() {
    /** @type {List<{name: string, address: string}>} */
    const { data } = await read(`${path}/past-pictures`);
    const items = data.map(({ name, address }, i) => {
      const tools = can("manager") && el("div", {}, tool("Delete", `Delete removed picture ${i + 1}`, () => erase(name)));
      return el("li", {}, el("img", { src: address, alt: `Removed picture ${i + 1}` }), tools);
    });
    past.hidden = !items.length;
    fill(past, el("p", { class: "muted" }, "Removed, but still shown by the orders that were made with them:"), el("ul", { class: "pictures" }, ...items));
  }

  /** @param {string} name */
  function erase(name) {
    return ask({
      title: "Delete this picture for good?",
      message: "The orders that were made with it then show no picture.",
      action: "Delete picture",
      danger: true,
      async submit() {
        await sendSurely("DELETE", `/admin/pictures/${name}`);
        await drawPast();
        notice.say("Picture deleted.");
      },
    });
  }

  async function add() {
    const files = [...(controlOf(chooser).files ?? [])];
    controlOf(chooser).value = "";
    const failures = [];
    for (const file of files) {
      notice.say(`Sending ${file.name}…`);
      try {
        // A product has each picture once, so a file can be sent again.
        draw(await withRetries(() => upload("POST", `${path}/pictures`, file)));
        await drawPast();
      } catch (error) {
        failures.push(`${file.name}: ${errorMessage(error)}`);
      }
    }
    if (!failures.length) return notice.say("Pictures saved.");
    notice.say(`Saved ${files.length - failures.length} of ${files.length}. ${failures.join(" ")}`, "error");
  }

  draw({ pictures });
  await drawPast();
  return section("Pictures", none, list, can("manager") && chooser, past, notice.node);
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => Promise<unknown>} task
 */
function tool(sign, label, task) {
  return Object.assign(button(sign, task, "small"), { ariaLabel: label, title: label });
}
