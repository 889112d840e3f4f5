/** Whether the shop has no mail server, so that its mail waits. No page may then promise one. */
export const mailWaits = "mailWaits" in document.documentElement.dataset;
