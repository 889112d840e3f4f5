import { stage } from "./stage.js";

/** True if the shop has no mail server, so that mail stays queued. Pages must then not say that a mail was sent. */
export const mailWaits = "mailWaits" in stage.data;

/** @param {User} user whose account may have no email, if it is from the merchant's own site */
export const getsNoMail = (user) => mailWaits || !user.email;
