/** True if the shop has no mail server, so that mail stays queued. Pages must then not say that a mail was sent. */
export const mailWaits = "mailWaits" in document.documentElement.dataset;
