import { loadWords } from "../../lib/language.js";
import { text } from "../../messages.js";

/** @type {typeof import("../../words/en/console-kit.js").default} */
export const common = await loadWords("console-kit");

/** @type {Record<string, string>} */
export const modeNames = common.modes;

/** @param {string} role */
export const roleName = (role) => common.roles[role] ?? role;

/** @param {string} state of a sale, an order, a payment, a refund, a delivery or an account */
export const stateName = (state) => common.states[state] ?? text.order.statuses[state] ?? state;
