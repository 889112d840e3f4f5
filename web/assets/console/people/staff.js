// Who works in the shop, and who has been asked to.

import { el, fill } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { changeButton } from "../kit/change.js";
import { staff as me } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { follow } from "../kit/follow.js";
import { common, roleName } from "../kit/messages.js";
import { sendSurely } from "../kit/once.js";
import { badge, empty, heading } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { people } from "./messages.js";
import { roleChoice } from "./roles.js";

const words = people.staff;
const invited = mailWaits ? words.invitationWaits : words.invited;

/** @param {HTMLElement} main */
export default async function (main) {
  /** @type {PagedTable<User>} */
  const staff = new PagedTable(
    [
      [words.member, ({ id, email }) => (id === me.id ? words.you(email ?? "") : email)],
      [people.role, ({ role }) => roleName(role)],
      [words.twoStep, (member) => badge(member.two_step ? "on" : "off")],
      [common.actions, actions, "actions"],
    ],
    empty(words.none),
  );
  /** @type {PagedTable<Invitation>} */
  const invitations = new PagedTable(
    [
      [words.invitee, invitee],
      [people.role, ({ role }) => roleName(role)],
      [words.expires, (invitation) => when(invitation.expires_at)],
      [common.actions, (row) => changeButton(invitations, words.withdraw, () => withdraw(row), words.withdrawn, "small danger"), "actions"],
    ],
    empty(words.noInvitations),
  );

  async function inviteAndFollow() {
    const made = await invite();
    if (made && !mailWaits) follow(invitations, "/admin/invitations", ([newest]) => !newest || Boolean(newest.mail_error));
    return made;
  }

  // A change to a member also voids their invitations.
  const both = { node: staff.node, load: async () => void (await Promise.all([staff.load(), invitations.load()])) };

  /** @param {User} member */
  function actions(member) {
    return el(
      "div",
      { class: "row" },
      changeButton(both, words.changeRole, () => changeRole(member), words.roleChanged),
      member.id !== me.id && changeButton(both, common.remove, () => remove(member), words.removed, "small danger"),
    );
  }

  await Promise.all([staff.load("/admin/staff"), invitations.load("/admin/invitations")]);
  fill(
    main,
    heading(common.sections.staff, { actions: [changeButton(invitations, words.invite, inviteAndFollow, invited, "primary")] }),
    staff.node,
    el("h2", {}, words.invitations),
    invitations.node,
  );
}

/** @param {Invitation} invitation */
function invitee({ email, mail_error: error }) {
  return el("div", {}, email, error && el("p", { class: "hint" }, badge("failed", words.notDelivered), ` ${error}`));
}

function invite() {
  return ask({
    title: words.invite,
    message: mailWaits
      ? words.inviteWithoutMail
      : words.inviteMessage,
    fields: [input(words.email, "email", { type: "email", required: true }), roleChoice("manager")],
    action: words.inviteAction,
    submit: (values) => sendSurely("POST", "/admin/invitations", { email: values.text("email"), role: values.text("role") }),
  });
}

/** @param {Invitation} invitation */
function withdraw({ id, email }) {
  return ask({
    title: words.withdrawTitle(email),
    message: words.withdrawMessage,
    action: words.withdrawAction,
    danger: true,
    submit: () => sendSurely("DELETE", `/admin/invitations/${id}`),
  });
}

/** @param {User} member */
function changeRole({ id, email, role }) {
  return ask({
    title: words.roleTitle(email ?? ""),
    message: role === "owner" ? common.sentences(id === me.id && words.steppingDown, words.tokensEnd) : undefined,
    fields: [roleChoice(role)],
    action: words.saveRole,
    async submit(values) {
      await sendSurely("PATCH", `/admin/staff/${id}`, { role: values.text("role") });
      if (id === me.id && values.text("role") !== role) await goWithToast(words.ownRoleChanged, "/admin");
    },
  });
}

/** @param {User} member */
function remove({ id, email }) {
  return ask({
    title: words.removeTitle(email ?? ""),
    message: words.removeMessage,
    action: words.removeAction,
    danger: true,
    submit: () => sendSurely("PATCH", `/admin/staff/${id}`, { role: "shopper" }),
  });
}
