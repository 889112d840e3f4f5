// Turning two-step sign-in on and off.

import { ApiError, read, request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { badge } from "../ui/parts.js";
import { buttons, Card, lead } from "./card.js";
import { inputField, proofFields } from "./fields.js";
import { words } from "./messages.js";
import { showRecoveryCodes } from "./recovery-codes.js";

const { twoStep, recovery } = words;
const disablePath = "/account/totp/disable";

/**
 * @param {User} user whose two_step this keeps up to date, for the page's other forms
 * @param {() => void} onSessionsEnded
 */
export function twoStepCard(user, onSessionsEnded) {
  if (!user.two_step) unseenCodes.set(user, false);
  return new Card(twoStep.title, (card) => {
    if (inDoubt) return whileInDoubt(card, user);
    return user.two_step ? whileOn(card, user) : whileOff(card, user, onSessionsEnded);
  }).node;
}

/** Whether a change may have been made that the page has not heard of. */
let inDoubt = false;

/** Whether the server may have made recovery codes that never arrived. The mark outlasts a reload. */
const unseenCodes = {
  /** @param {User} user */
  has: (user) => document.cookie.split("; ").includes(`seckill_unseen_codes=${user.id}`),
  /**
   * @param {User} user
   * @param {boolean} unseen
   */
  set(user, unseen) {
    document.cookie = `seckill_unseen_codes=${user.id}; Path=/account; SameSite=Strict; Max-Age=${unseen ? 365 * 24 * 3600 : 0}`;
  },
};

/**
 * Asks the server whether two-step is on.
 * @param {User} user
 */
async function findOut(user) {
  inDoubt = true;
  user.two_step = /** @type {User} */ (await read("/account")).two_step;
  inDoubt = false;
}

/**
 * Sends a change. If its answer is lost, or says that things are no longer as shown, the card finds out how they are.
 * @param {Card} card
 * @param {User} user
 * @param {string} path
 * @param {object} values
 * @param {(answer: RecoveryCodes) => void} onDone
 */
async function change(card, user, path, values, onDone) {
  const [wasOn, wasUnseen] = [user.two_step, unseenCodes.has(user)];
  unseenCodes.set(user, wasUnseen || path !== disablePath);
  try {
    const answer = await request("POST", path, values);
    unseenCodes.set(user, false);
    inDoubt = false;
    user.two_step = path !== disablePath;
    onDone(answer);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!error.unanswered) unseenCodes.set(user, wasUnseen);
    if (error.unanswered || error.code === "invalid_state") await findOut(user);
    if (user.two_step === wasOn) throw error;
    card.close();
  }
}

/**
 * @param {Card} card
 * @param {User} user
 */
function whileInDoubt(card, user) {
  return [lead(twoStep.unknown), buttons(card.button(twoStep.check, () => findOut(user).then(() => card.close())))];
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
      submit: (values) => change(card, user, "/account/totp/confirm", values, (codes) => showRecoveryCodes(card, codes)).then(onSessionsEnded),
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
    unseenCodes.has(user) && el("p", { class: "notice", "data-tone": "error" }, recovery.unseen),
    buttons(
      card.opener(recovery.renew, () => ({
        fields: [lead(recovery.renewLead), ...proofFields(user)],
        action: recovery.make,
        submit: (values) => change(card, user, "/account/recovery-codes", values, (codes) => showRecoveryCodes(card, codes)),
      })),
      card.opener(twoStep.turnOff, () => ({
        fields: [lead(twoStep.turnOffLead), ...proofFields(user)],
        action: twoStep.turnOff,
        danger: true,
        submit: (values) => change(card, user, disablePath, values, () => card.close(twoStep.turnedOff)),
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
