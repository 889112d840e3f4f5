// The shopper's account: how they sign in, where they are signed in, and their data.

import { showOutcome } from "../account/auth-page.js";
import { emailCard, externalCard } from "../account/email.js";
import { words } from "../account/messages.js";
import { passwordCard } from "../account/password.js";
import { privacyCard } from "../account/privacy.js";
import { sessionsCard } from "../account/sessions.js";
import { twoStepCard } from "../account/two-step.js";
import { savedAddress } from "../checkout/saved-address.js";
import { el, fill } from "../lib/dom.js";
import { arrival } from "../lib/link-token.js";
import { requireUser } from "../lib/session.js";
import { text } from "../messages.js";
import { refreshNav } from "../ui/header.js";
import { pageTitle } from "../ui/parts.js";

/** @param {HTMLElement} main */
export async function render(main) {
  const user = await requireUser();
  if (!user) return;

  async function onDeleted() {
    await refreshNav();
    const { deletedTitle, deleted } = words.privacy;
    showOutcome(main, { title: deletedTitle, lead: deleted }, { label: text.browseSales, href: "/" });
  }

  const sessions = sessionsCard();
  const local = user.kind !== "external";
  const [email] = await Promise.all([local ? emailCard(user) : externalCard(user), sessions.load()]);
  const privacy = privacyCard(user, (await arrival)?.proof, onDeleted);
  fill(
    main,
    el(
      "div",
      { class: "stack column" },
      pageTitle(text.account),
      email,
      savedAddress(),
      local && passwordCard(user, sessions.load),
      local && twoStepCard(user, sessions.load),
      sessions.node,
      privacy.node,
    ),
  );
  if (new URLSearchParams(location.search).has("delete")) {
    history.replaceState(null, "", location.pathname);
    privacy.askToDelete();
  }
}
