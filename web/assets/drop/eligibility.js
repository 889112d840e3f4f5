import { read } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { text } from "../messages.js";
import { words } from "./messages.js";

/**
 * Says which of a sale's rules leaves the shopper out. They are read again, as they may have changed.
 * @param {string} saleId
 * @param {User} user
 * @param {import("../ui/notice.js").Notice} notice
 */
export async function explainRules(saleId, user, notice) {
  /** @type {Sale} */
  const sale = await read(`/sales/${saleId}`);
  const { unconfirmed, confirm, tooNew } = words.eligibility;
  if (sale.require_verified_email && !user.email_verified) {
    notice.say(unconfirmed, "error");
    notice.node.append(" ", el("a", { href: "/account" }, confirm));
  } else {
    notice.say(sale.accounts_before ? tooNew(dateTime(sale.accounts_before)) : (text.errors.not_eligible ?? ""), "error");
  }
}
