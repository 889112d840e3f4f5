// Keys for the merchant's own programs.

import { fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { staff } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { postForSecret, sendSurely } from "../kit/once.js";
import { badge, button, empty, heading, inWords } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { tokenRoleChoice } from "./roles.js";

/** @param {HTMLElement} main */
export default async function (main) {
  const secret = new Secret();
  /** @type {PagedTable<Token>} */
  const tokens = new PagedTable(
    [
      ["Name", ({ name }) => name],
      ["Role", ({ role }) => inWords(role)],
      ["Made by", madeBy],
      ["Made", (token) => when(token.created_at)],
      ["Actions", (token) => changeButton(tokens, "Revoke", () => revoke(token), "The token is revoked.", "small danger"), "actions"],
    ],
    empty("No tokens yet."),
  );

  async function create() {
    let token = "";
    const post = postForSecret("/admin/tokens", (/** @type {Token} */ { name, maker }, body) => name === body.name && maker.name === staff.email);
    await ask({
      title: "New API token",
      fields: [input("Name", "name", { required: true, hint: "What it is for. The log shows it." }), tokenRoleChoice()],
      action: "Make the token",
      submit: async (values) => ({ token } = await post({ name: values.text("name"), role: values.text("role") })),
    });
    if (!token) return;
    secret.show("Your new token", token);
    await tokens.load();
  }

  await tokens.load("/admin/tokens");
  const lead = "A program sends its token as “Authorization: Bearer …”. A token ends when its maker stops being an owner.";
  fill(main, heading("API tokens", { lead, actions: [button("New token", create, "primary")] }), secret.node, tokens.node);
}

/** @param {Token} token */
function madeBy({ maker }) {
  if (maker.kind === "unknown") return badge("waiting", "Unknown: review it");
  if (maker.kind === "command_line") return "The command line";
  return maker.kind === "token" ? `The token “${maker.name}”` : maker.name;
}

/** @param {Token} token */
function revoke({ id, name }) {
  return ask({
    title: `Revoke “${name}”?`,
    message: "Programs that use it stop working, and so do the tokens that it has made.",
    action: "Yes, revoke it",
    danger: true,
    submit: () => sendSurely("DELETE", `/admin/tokens/${id}`),
  });
}
