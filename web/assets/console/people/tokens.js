// Keys for the merchant's own programs.

import { fill } from "../../lib/dom.js";
import { changeButton } from "../kit/change.js";
import { staff } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { common, roleName } from "../kit/messages.js";
import { postForSecret, sendSurely } from "../kit/once.js";
import { badge, button, empty, heading } from "../kit/page.js";
import { Secret } from "../kit/secret.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { people } from "./messages.js";
import { tokenRoleChoice } from "./roles.js";

const words = people.tokens;

/** @param {HTMLElement} main */
export default async function (main) {
  const secret = new Secret();
  /** @type {PagedTable<Token>} */
  const tokens = new PagedTable(
    [
      [words.name, ({ name }) => name],
      [people.role, ({ role }) => roleName(role)],
      [words.madeBy, madeBy],
      [words.made, (token) => when(token.created_at)],
      [common.actions, (token) => changeButton(tokens, words.revoke, () => revoke(token), words.revoked, "small danger"), "actions"],
    ],
    empty(words.none),
  );

  async function create() {
    let token = "";
    const post = postForSecret("/admin/tokens", (/** @type {Token} */ { name, maker }, body) => name === body.name && maker.name === staff.email);
    await ask({
      title: words.addTitle,
      fields: [input(words.name, "name", { required: true, hint: words.nameHint }), tokenRoleChoice()],
      action: words.addAction,
      submit: async (values) => ({ token } = await post({ name: values.text("name"), role: values.text("role") })),
    });
    if (!token) return;
    secret.show(words.secret, token);
    await tokens.load();
  }

  await tokens.load("/admin/tokens");
  fill(main, heading(common.sections.tokens, { lead: words.lead, actions: [button(words.add, create, "primary")] }), secret.node, tokens.node);
}

/** @param {Token} token */
function madeBy({ maker }) {
  if (maker.kind === "unknown") return badge("waiting", words.unknownMaker);
  if (maker.kind === "command_line") return words.commandLine;
  return maker.kind === "token" ? words.byToken(maker.name ?? "") : maker.name;
}

/** @param {Token} token */
function revoke({ id, name }) {
  return ask({
    title: words.revokeTitle(name),
    message: words.revokeMessage,
    action: words.revokeAction,
    danger: true,
    submit: () => sendSurely("DELETE", `/admin/tokens/${id}`),
  });
}
