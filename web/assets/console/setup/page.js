// What sale day needs, and how to mend what is missing.

import { request } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import { staff } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { badge, button, heading } from "../kit/page.js";
import { when } from "../kit/time.js";
import { toast } from "../kit/toast.js";
import { runChecks } from "./checks.js";
import { words } from "./messages.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const list = el("ul", { class: "panel setup-checks" }, el("li", { class: "muted" }, words.checking));
  const testButton = button(words.sendTest, sendTest, "small");

  async function check() {
    const checks = await runChecks();
    fill(list, ...checks.map((found) => row(found, found.name === "mail" && found.finding !== "mail_unset" && testButton)));
  }

  async function sendTest() {
    const sent = await ask({
      title: words.sendTest,
      fields: [input(words.to, "to", { type: "email", value: staff.email ?? "", required: true })],
      action: words.send,
      submit: (values) => request("POST", "/admin/test-mails", { to: values.text("to"), language }),
    });
    if (sent) await check();
    testButton.focus();
  }

  const again = button(words.again, () => check().then(() => toast(words.checked)));
  fill(main, heading(words.title, { lead: words.lead, actions: [again] }), list);
  await check();
}

/**
 * @param {SetupCheck} check
 * @param {import("../../lib/dom.js").Child} action
 */
function row({ name, state, finding, params }, action) {
  const message = words.findings[finding]({ ...params, at: params.at && when(params.at) });
  return el("li", {}, el("div", { class: "row" }, el("h2", {}, words.checks[name]), badge(state, words.states[state])), el("p", {}, message), action);
}
