// A product's pictures, of which the first stands for it in lists.

import { request } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { Notice } from "../../ui/notice.js";
import { section } from "../../ui/section.js";
import { can } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { controlOf, input } from "../kit/fields.js";
import { button } from "../kit/page.js";
import { reason } from "../kit/toast.js";
import { pictureTypes, upload } from "../kit/upload.js";

/** @param {Product} product */
export function picturesPanel({ id, pictures }) {
  const path = `/admin/products/${id}`;
  const list = el("ul", { class: "pictures", tabindex: -1 });
  const none = el("p", { class: "muted" }, "No pictures yet.");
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
    const remove = () => ask({ title: `Remove picture ${i + 1}?`, action: "Remove picture", danger: true, submit: () => save(others) });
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
    draw(await request("PATCH", path, { pictures: order }));
    list.focus();
    notice.say("Pictures saved.");
  }

  async function add() {
    const files = [...(controlOf(chooser).files ?? [])];
    controlOf(chooser).value = "";
    for (const file of files) {
      notice.say(`Sending ${file.name}…`);
      try {
        draw(await upload("POST", `${path}/pictures`, file));
      } catch (error) {
        return notice.say(`${file.name}: ${reason(error)}`, "error");
      }
      notice.say("Pictures saved.");
    }
  }

  draw({ pictures });
  return section("Pictures", none, list, can("manager") && chooser, notice.node);
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => Promise<unknown>} task
 */
function tool(sign, label, task) {
  return Object.assign(button(sign, task, "small"), { ariaLabel: label, title: label });
}
