// The address that a shopper saves ahead of a sale, so that checkout is filled in.

import { read, request, withRetries } from "../lib/api.js";
import { el, fill, find, whileBusy } from "../lib/dom.js";
import { currentUser, withReturn } from "../lib/session.js";
import { Notice } from "../ui/notice.js";
import { section } from "../ui/section.js";
import { addressFields, addressLines } from "./address-fields.js";
import { words } from "./messages.js";

const path = "/account/address";

/**
 * A panel that loads, shows and changes the saved address.
 * @param {string[]} [shippedTo] the countries to choose from, or none for all
 */
export function savedAddress(shippedTo = []) {
  const say = words.saved;
  const body = el("div", { class: "stack" });
  const notice = new Notice();

  async function load() {
    const user = await currentUser();
    if (user) show(await read(path), user);
    else fill(body, el("p", { class: "muted" }, say.why), el("a", { class: "button", href: withReturn("/sign-in") }, say.signIn));
  }

  /**
   * @param {Schemas["KnownAddress"]} known
   * @param {User} user
   */
  function show(known, user) {
    const saved = known.saved && known.address;
    const change = el("button", { class: "button", type: "button", onclick: () => edit(known, user) }, saved ? words.address.change : say.add);
    const remove = el("button", { class: "button", type: "button" }, say.remove);
    remove.addEventListener("click", () => whileBusy(remove, () => send("DELETE", undefined, user).catch((error) => notice.fail(error))));
    fill(
      body,
      saved ? addressLines({ ...saved, email: "" }) : el("p", { class: "muted" }, say.why),
      el("div", { class: "row" }, change, saved && remove),
    );
  }

  /**
   * @param {"PUT" | "DELETE"} method
   * @param {object | undefined} address
   * @param {User} user
   */
  async function send(method, address, user) {
    notice.clear();
    const answer = await withRetries(() => request(method, path, address));
    show(address ? answer : { address: null, saved: false }, user);
    find(body, "button").focus();
    notice.say(address ? say.done : say.removed);
  }

  /**
   * @param {Schemas["KnownAddress"]} known
   * @param {User} user
   */
  function edit(known, user) {
    const fields = addressFields({ ...known.address, email: user.email ?? "" }, shippedTo, "saved-");
    const save = el("button", { class: "button primary" }, words.address.save);

    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      fields.clearFaults();
      whileBusy(save, async () => {
        await send("PUT", fields.typed(), user).catch((error) => fields.showFault(error) || notice.fail(error));
      });
    }

    function onclick() {
      show(known, user);
      find(body, "button").focus();
    }

    notice.clear();
    fill(body, el("form", { class: "stack", onsubmit }, fields.node, save, el("button", { class: "link", type: "button", onclick }, say.cancel)));
    find(body, "input").focus();
  }

  load().catch((error) => notice.fail(error));
  return section(words.address.title, body, notice.node);
}
