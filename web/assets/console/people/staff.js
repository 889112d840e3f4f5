// Who works in the shop, and who has been asked to.

import { el, fill } from "../../lib/dom.js";
import { mailWaits } from "../../lib/mail.js";
import { changeButton } from "../kit/change.js";
import { staff as me } from "../kit/context.js";
import { ask } from "../kit/dialog.js";
import { input } from "../kit/fields.js";
import { follow } from "../kit/follow.js";
import { sendSurely } from "../kit/once.js";
import { badge, empty, heading, inWords } from "../kit/page.js";
import { PagedTable } from "../kit/table.js";
import { when } from "../kit/time.js";
import { goWithToast } from "../kit/toast.js";
import { roleChoice } from "./roles.js";

const invited = mailWaits ? "The invitation waits for a mail server." : "The invitation is on its way.";

/** @param {HTMLElement} main */
export default async function (main) {
  /** @type {PagedTable<User>} */
  const staff = new PagedTable(
    [
      ["Member", ({ id, email }) => (id === me.id ? `${email} (you)` : email)],
      ["Role", ({ role }) => inWords(role)],
      ["Two-step sign-in", (member) => badge(member.two_step ? "on" : "off")],
      ["Actions", actions, "actions"],
    ],
    empty("Nobody works here yet."),
  );
  /** @type {PagedTable<Invitation>} */
  const invitations = new PagedTable(
    [
      ["Invited", invitee],
      ["Role", ({ role }) => inWords(role)],
      ["Expires", (invitation) => when(invitation.expires_at)],
      ["Actions", (row) => changeButton(invitations, "Withdraw", () => withdraw(row), "The invitation is withdrawn.", "small danger"), "actions"],
    ],
    empty("No invitation is waiting for an answer."),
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
      changeButton(both, "Change role", () => changeRole(member), "The role is changed."),
      member.id !== me.id && changeButton(both, "Remove", () => remove(member), "They are off the staff.", "small danger"),
    );
  }

  await Promise.all([staff.load("/admin/staff"), invitations.load("/admin/invitations")]);
  fill(
    main,
    heading("Staff", { actions: [changeButton(invitations, "Invite someone", inviteAndFollow, invited, "primary")] }),
    staff.node,
    el("h2", {}, "Invitations"),
    invitations.node,
  );
}

/** @param {Invitation} invitation */
function invitee({ email, mail_error: error }) {
  return el("div", {}, email, error && el("p", { class: "hint" }, badge("failed", "Not delivered"), ` ${error}`));
}

function invite() {
  return ask({
    title: "Invite someone",
    message: mailWaits
      ? "No mail server is set. They get their link only if you set one within 7 days."
      : "They get a mail with a link that works for 7 days. It replaces any earlier invitation to them.",
    fields: [input("Email", "email", { type: "email", required: true }), roleChoice("manager")],
    action: "Send the invitation",
    submit: (values) => sendSurely("POST", "/admin/invitations", { email: values.text("email"), role: values.text("role") }),
  });
}

/** @param {Invitation} invitation */
function withdraw({ id, email }) {
  return ask({
    title: `Withdraw the invitation to ${email}?`,
    message: "The link in their mail stops working.",
    action: "Yes, withdraw it",
    danger: true,
    submit: () => sendSurely("DELETE", `/admin/invitations/${id}`),
  });
}

/** @param {User} member */
function changeRole({ id, email, role }) {
  return ask({
    title: `The role of ${email}`,
    message: role === "owner" ? `${id === me.id ? "If you step down, only another owner can give the role back. " : ""}An owner’s API tokens end with that role.` : undefined,
    fields: [roleChoice(role)],
    action: "Save the role",
    async submit(values) {
      await sendSurely("PATCH", `/admin/staff/${id}`, { role: values.text("role") });
      if (id === me.id && values.text("role") !== role) await goWithToast("Your role is changed.", "/admin");
    },
  });
}

/** @param {User} member */
function remove({ id, email }) {
  return ask({
    title: `Remove ${email} from the staff?`,
    message: "They keep their account, as a shopper. The API tokens that they made, and any invitation to them, stop working.",
    action: "Yes, remove",
    danger: true,
    submit: () => sendSurely("PATCH", `/admin/staff/${id}`, { role: "shopper" }),
  });
}
