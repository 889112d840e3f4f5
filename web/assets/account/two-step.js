// Turning two-step sign-in on and off.

import { request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { badge } from "../ui/parts.js";
import { buttons, Card, lead } from "./card.js";
import { inputField, proofFields } from "./fields.js";
import { words } from "./messages.js";
import { showRecoveryCodes } from "./recovery-codes.js";

const { twoStep, recovery } = words;

/**
 * @param {User} user whose two_step this keeps up to date, for the page's other forms
 * @param {() => void} onSessionsEnded
 */
export function twoStepCard(user, onSessionsEnded) {
  return new Card(twoStep.title, (card) => (user.two_step ? whileOn(card, user) : whileOff(card, user, onSessionsEnded))).node;
}

/**
 * @param {Card} card
 * @param {User} user
 * @param {() => void} onSessionsEnded
 */
function whileOff(card, user, onSessionsEnded) {
  /** @param {Enrolment} enrolment */
  const confirm = (enrolment) =>
    card.ask({
      fields: [secret(enrolment), inputField("code", twoStep.appCode, { autocomplete: "one-time-code", inputmode: "numeric" })],
      action: twoStep.turnOn,
      async submit(values) {
        showRecoveryCodes(card, await request("POST", "/account/totp/confirm", values));
        user.two_step = true;
        onSessionsEnded();
      },
    });

  return [
    el("div", { class: "spread" }, lead(twoStep.offLead), badge("off", twoStep.off)),
    buttons(
      card.opener(twoStep.setUp, () => ({
        fields: proofFields(user),
        action: twoStep.next,
        submit: async (values) => confirm(await request("POST", "/account/totp", values)),
      })),
    ),
  ];
}

/**
 * @param {Card} card
 * @param {User} user
 */
function whileOn(card, user) {
  return [
    el("div", { class: "spread" }, lead(twoStep.onLead), badge("on", twoStep.on)),
    buttons(
      card.opener(recovery.renew, () => ({
        fields: [lead(recovery.renewLead), ...proofFields(user)],
        action: recovery.make,
        submit: async (values) => showRecoveryCodes(card, await request("POST", "/account/recovery-codes", values)),
      })),
      card.opener(twoStep.turnOff, () => ({
        fields: [lead(twoStep.turnOffLead), ...proofFields(user)],
        action: twoStep.turnOff,
        danger: true,
        async submit(values) {
          await request("POST", "/account/totp/disable", values);
          user.two_step = false;
          card.close(twoStep.turnedOff);
        },
      })),
    ),
  ];
}

/** @param {Enrolment} enrolment */
function secret({ qr, secret, uri }) {
  return el(
    "div",
    { class: "enrolment" },
    el("img", { src: qr, alt: twoStep.qr, width: 208, height: 208 }),
    el(
      "div",
      { class: "stack" },
      el("p", {}, twoStep.scan),
      el("code", { class: "secret", translate: "no" }, secret.replace(/.{4}(?!$)/g, "$& ")),
      el("a", { class: "link", href: uri }, twoStep.openApp),
    ),
  );
}
